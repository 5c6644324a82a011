// Where the site keeps Python and the editor, and whether this page can use them.
const address = document.querySelector("meta[name=python-runtime]")?.content;

/** The address of the folder, or null if the book was built without it. */
export const runtime = address ? new URL(address, location.href) : null;

export const language = document.documentElement.lang.startsWith("es") ? "es" : "en";
