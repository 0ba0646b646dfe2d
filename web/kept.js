// The game's folder "/kept", which the browser keeps in IndexedDB.

/**
 * Emscripten would make the stored folder a mirror of this tab's, and so undo what another tab has saved. Here a tab
 * stores only what has changed in its own folder.
 * @param {import("./unmoor.js").Game} game
 */
export function mountKeptFolder({ FS, IDBFS }) {
  const reconcile = IDBFS.reconcile;
  /** The files as they were when this tab last loaded or stored them. */
  let known = {};
  IDBFS.reconcile = (from, to, done) => {
    const earlier = known;
    known = from.entries;
    reconcile(from, from.type === "local" ? { ...to, entries: earlier } : to, done);
  };
  FS.mkdir("/kept");
  FS.mount(IDBFS, { autoPersist: true }, "/kept");
  return new Promise((done) => FS.syncfs(true, done));
}
