// On a phone the theme's menus are drawers, which would stay over a section chosen in this page.
for (const drawer of document.querySelectorAll("dialog[id$=-sidebar-modal]")) {
  drawer.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link) return;
    drawer.close();
    if (link.pathname !== location.pathname || !link.hash) return;
    // The theme then gives the focus back to its button, far from where the reader is going.
    const section = document.getElementById(link.hash.slice(1));
    const enter = () => {
      section.tabIndex = -1;
      section.focus({ preventScroll: true });
      section.scrollIntoView({ behavior: "instant" });
    };
    drawer.addEventListener("close", enter, { once: true });
  });
}
