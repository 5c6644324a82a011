// What the build has put in the page: its elements, the catalogue, and the words.
export const root = document.getElementById("playground");
export const find = (selector) => root.querySelector(selector);
export const named = (name) => find(`[name="${name}"]`);

export const { words, laws, rules, numbers, challenges, sizes, colours } = JSON.parse(
  find("script").textContent,
);

export const phrase = (key, fields) => words[key].replace(/\{(\w+)\}/g, (_, name) => fields[name]);
export const fixed = (value, digits) => value.toFixed(digits).replace(/^-(?=[0.]+$)/, "").replace("-", "−");
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
export const onPress = (name, action) => named(name).addEventListener("click", action);

/** Writing the same text again would make a screen reader repeat it. */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** For screen readers only. */
export const announce = (text) => write(find(".pg-spoken"), text);
