//! What the pieces of Huarong Dao are called.

use super::layout::{Label, Layout, Piece};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Name {
    pub usual: &'static str,
    /// Every character of it, the surname first, in simplified and traditional writing.
    pub characters: &'static str,
}

pub const CAO_CAO: Name = Name { usual: "曹操", characters: "曹操" };
pub const SOLDIER: Name = Name { usual: "卒", characters: "卒兵" };
pub const GENERALS: [Name; 5] = [
    Name { usual: "关羽", characters: "关關羽" },
    Name { usual: "张飞", characters: "张張飞飛" },
    Name { usual: "赵云", characters: "赵趙云雲" },
    Name { usual: "马超", characters: "马馬超" },
    Name { usual: "黄忠", characters: "黄黃忠" },
];

impl Name {
    pub fn is_spelt_with(self, symbol: char) -> bool {
        !symbol.is_ascii() && self.characters.contains(symbol)
    }
}

/// The name that has `symbol` in it.
pub fn spelt_with(symbol: char) -> Option<Name> {
    [CAO_CAO, SOLDIER].into_iter().chain(GENERALS).find(|name| name.is_spelt_with(symbol))
}

impl Layout {
    /// What each piece of a classic board is traditionally called: 曹操, the generals, and 卒.
    pub fn traditional_names(&self) -> Option<Vec<&'static str>> {
        let usual = |name: Option<Name>| name.map_or("将", |name| name.usual);
        self.is_classic().then(|| self.names().into_iter().map(usual).collect())
    }

    /// The name of each piece, by its shape and its label. A 1x2 piece whose label names no general
    /// gets one of the names that are left.
    pub(super) fn names(&self) -> Vec<Option<Name>> {
        let own_name = |piece: &Piece| match piece.label {
            _ if piece.cells.len() == 1 => Some(SOLDIER),
            _ if piece.is_big_square() => Some(CAO_CAO),
            Label::Letter(letter) => spelt_with(letter).filter(|name| GENERALS.contains(name)),
            Label::Number(_) => None,
        };
        let mut names: Vec<_> = self.pieces.iter().map(own_name).collect();
        let spare: Vec<_> =
            GENERALS.into_iter().filter(|&name| !names.contains(&Some(name))).collect();
        // Horizontal pieces go first, since 关羽, the first name, is traditionally horizontal.
        let is_unnamed =
            |&piece: &usize| names[piece].is_none() && self.pieces[piece].cells.len() == 2;
        let mut unnamed: Vec<_> = (0..names.len()).filter(is_unnamed).collect();
        unnamed.sort_by_key(|&piece| self.pieces[piece].size());
        for (piece, name) in unnamed.into_iter().zip(spare) {
            names[piece] = Some(name);
        }
        names
    }
}
