// What the page says before the game, with its own catalogues, has loaded. The German is model-made.

const english = {
  noWebGl:
    "This browser offers no WebGL2, which Unmoor needs.\nTurn on graphics acceleration in its settings, or try another browser.",
  noThreads:
    "This page cannot use threads, which Unmoor needs.\nA proxy must pass on the server's Cross-Origin headers.",
  tooOld: "This browser is too old for Unmoor. Please update it.",
  noStorage:
    "This browser does not let the page keep anything, and your name needs a key that is kept.\nAllow this site to store data.",
  contextLost: "The browser has taken the graphics away for a moment. You are still in the world.",
  failed: "Unmoor has stopped. Reload the page to try again.",
};

/** @type {Record<string, typeof english>} */
const translations = {
  en: english,
  de: {
    noWebGl:
      "Dieser Browser bietet kein WebGL2, das Unmoor braucht.\nSchalte in seinen Einstellungen die Grafikbeschleunigung ein, oder nimm einen anderen Browser.",
    noThreads:
      "Diese Seite kann keine Threads nutzen, die Unmoor braucht.\nEin Proxy muss die Cross-Origin-Header des Servers weitergeben.",
    tooOld: "Dieser Browser ist zu alt für Unmoor. Bitte aktualisiere ihn.",
    noStorage:
      "Dieser Browser lässt die Seite nichts speichern, und dein Name braucht einen gespeicherten Schlüssel.\nErlaube dieser Website, Daten zu speichern.",
    contextLost: "Der Browser hat die Grafik kurz entzogen. Du bist noch in der Welt.",
    failed: "Unmoor wurde beendet. Lade die Seite neu, um es noch einmal zu versuchen.",
  },
};

export const words = navigator.languages.map((code) => translations[code.split("-")[0]]).find(Boolean) ?? english;
