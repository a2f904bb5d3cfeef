// A plain static host, with the site under a path: no headers but a type, a tag and compression.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";

/** @typedef {import("../site/assemble.js").Files} Files */

const PATH = "/games/solve/";
/** @type {Record<string, string>} Many hosts know no type for `.wasm`, and this is one. */
const TYPES = {
  html: "text/html",
  js: "text/javascript",
  css: "text/css",
  svg: "image/svg+xml",
  png: "image/png",
};

/** @returns {Files} what `bindings/wasm/build` has written */
export function builtSite() {
  const folder = new URL("../../target/site/", import.meta.url);
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const files = paths.filter((path) => statSync(new URL(path, folder)).isFile());
  return new Map(files.map((path) => [path, readFileSync(new URL(path, folder))]));
}

/** @param {Files} files */
export async function staticHost(files) {
  const host = {
    url: "",
    /** Replacing them is a deployment. */
    files,
    types: { ...TYPES },
    compresses: false,
    /** @type {{ method?: string, url: string, bytes: number }[]} */
    requests: [],
    end() {
      server.close();
      server.closeAllConnections();
    },
  };
  const server = createServer(({ method, url = "", headers }, response) => {
    const path = url.startsWith(PATH) && (url.slice(PATH.length).split("?")[0] || "index.html");
    const contents = path && host.files.get(path);
    const request = { method, url, bytes: 0 };
    host.requests.push(request);
    if (!contents) return void response.writeHead(404).end();
    const etag = `"${createHash("md5").update(contents).digest("hex")}"`;
    if (headers["if-none-match"] === etag) return void response.writeHead(304).end();
    const body = host.compresses ? gzipSync(contents) : Buffer.from(contents);
    request.bytes = body.length;
    if (host.compresses) response.setHeader("content-encoding", "gzip");
    const type = host.types[path.split(".").pop() ?? ""] ?? "application/octet-stream";
    response.writeHead(200, { etag, "content-type": type }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  host.url = `http://127.0.0.1:${port}${PATH}`;
  return host;
}
