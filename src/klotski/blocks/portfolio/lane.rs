//! One search of the portfolio, with a share that falls while it gains nothing.

use super::lane_kind::{Boards, LaneKind};
use crate::klotski::blocks::resumable::{Resumable, SliceResult, run_slice};
use crate::klotski::context::Context;
use crate::klotski::params::Allowance;
use crate::search::control::Work;
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::search::scheduler::Share;

pub struct Lane<'a> {
    pub kind: LaneKind,
    allowance: Allowance,
    /// It is started at its first slice.
    search: Option<Box<dyn Resumable + 'a>>,
    spent: Work,
    /// What it had spent when it last found a better solution.
    last_gain: Work,
    /// What it has been charged. It may spend later what it leaves of a slice.
    charged: Work,
}

impl<'a> Lane<'a> {
    pub fn new(kind: LaneKind, allowance: Allowance) -> Self {
        Self { kind, allowance, search: None, spent: 0, last_gain: 0, charged: 0 }
    }

    pub fn is_running(&self) -> bool {
        self.search.is_some()
    }

    pub fn lower_bound(&self) -> Option<Cost> {
        self.search.as_ref()?.lower_bound()
    }

    /// Also gives the work to charge for it.
    pub fn run_slice<'context: 'a>(
        &mut self,
        boards: &'a Boards<'a>,
        work: Work,
        context: &mut Context<'context>,
    ) -> (SliceResult, Work) {
        let (began, length, most) =
            (context.meter.spent(), context.best_length(), self.allowance.most);
        let search = self.search.take().map_or_else(|| self.kind.start(boards, most, context), Ok);
        let result =
            search.and_then(|search| run_slice(&mut **self.search.insert(search), work, context));
        self.spent += context.meter.spent() - began;
        if context.best_length() != length {
            self.last_gain = self.spent;
        }
        let charge = work.max(self.spent.saturating_sub(self.charged));
        self.charged += charge;
        (if result == Ok(None) && self.spent >= most { Err(Stop::GaveUp) } else { result }, charge)
    }

    /// It falls as the search goes on in vain, and as its horizon falls behind the `highest` bound.
    pub fn share(&self, highest: Cost, lag_exponent: u16) -> Share {
        let Allowance { share, least_share, half_life, .. } = self.allowance;
        let horizon = self.search.as_ref().and_then(|search| search.horizon());
        let lag = horizon.map_or(1.0, |it| f64::from(it.min(highest) + 1) / f64::from(highest + 1));
        let fading = 1.0 + (self.spent - self.last_gain) as f64 / half_life.max(1) as f64;
        (share * lag.powi(lag_exponent.into()) / fading).max(least_share).max(f64::EPSILON)
    }

    /// Traces how far it came, and frees its memory.
    pub fn stop(&mut self, why: &str, context: &Context) {
        if let Some(search) = self.search.take() {
            context.trace(self.kind.name(), self.spent, &|| {
                let bound = search.lower_bound().map(|bound| format!("its own bound is {bound}"));
                let parts = [why.to_owned(), bound.unwrap_or_default(), search.describe(context)];
                parts.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join("; ")
            });
        }
    }
}
