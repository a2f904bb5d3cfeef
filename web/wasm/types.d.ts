/** One call of the WebAssembly module. */
interface WasmRequest {
  call: string;
  body: Uint8Array | string;
  /** The site's. */
  seed?: number;
  /** The npm package's. */
  settings?: { kind: string; options: [string, string][] };
  part?: { level: number; step: number };
  /** The bytes that searches may lease. It has to be the same for every request to one instance. */
  memory: number;
}

/** The first request to a worker also says how to make its instance. */
interface WorkerRequest extends WasmRequest {
  start?: { module: WebAssembly.Module; memoryLimit: number };
}

type Failure = "out-of-memory" | "bug" | "not-loaded";

/** Any number of events come first, and then one of the others. */
type WorkerMessage =
  | { kind: "reply" | "event" | "refusal"; bytes: Uint8Array<ArrayBuffer>; heapBytes: number }
  | { kind: Failure; cause: string };

/** A worker of a browser or of Node. */
interface Thread {
  post(request: WorkerRequest): void;
  end(): void;
  /** Says whether it keeps the process alive. */
  hold?(isHeld: boolean): void;
}

interface Platform {
  cores: number;
  /** What one search may take by default, in bytes. */
  memoryLimit: number;
  compile(): Promise<WebAssembly.Module>;
  spawn(listen: (message: WorkerMessage) => void): Thread;
}
