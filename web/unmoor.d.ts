// The types of the program that Emscripten makes. src/web/entry_points.cpp has its functions.

interface FileSet {
  type: "local" | "remote";
  entries: object;
}

export interface Game {
  begin(name: string, password: string): string;
  runFrame(isSeen: boolean): string;
  loseContext(): void;
  restoreContext(): void;
  ENV: Record<string, string>;
  IDBFS: { reconcile: (from: FileSet, to: FileSet, done: unknown) => void };
  FS: {
    mkdir(path: string): void;
    mount(kind: unknown, options: object, path: string): void;
    syncfs(loads: boolean, done: (error: unknown) => void): void;
    readFile(path: string): Uint8Array<ArrayBuffer>;
    writeFile(path: string, bytes: Uint8Array): void;
    unlink(path: string): void;
  };
}

export default function createGame(options: {
  wasmBinary: ArrayBuffer;
  cores: number;
  threads: number;
  page: object;
  preRun: ((game: Game) => void)[];
}): Promise<Game>;

declare global {
  interface Navigator {
    /** Only some browsers have it. */
    keyboard?: { lock(): Promise<void>; getLayoutMap(): Promise<Map<string, string>> };
  }
}
