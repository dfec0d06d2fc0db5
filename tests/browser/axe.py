"""What axe-core finds wrong with a page."""

from pathlib import Path

from .pages import settle

AXE = Path(__file__).parents[1] / "vendor" / "axe.min.js"

# The theme changes only colours, so the dark one needs only the rules about them.
SERIOUS = """async () => {
  const found = [];
  for (const [theme, runOnly] of [["light"], ["dark", ["color-contrast", "link-in-text-block"]]]) {
    document.documentElement.dataset.theme = theme;
    for (const animation of document.getAnimations()) animation.finish();
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
    for (const { id, impact, nodes } of violations) {
      if (!["serious", "critical"].includes(impact)) continue;
      found.push(...nodes.map((node) => `${theme} ${id} ${node.html}`));
    }
  }
  return found;
}"""


def serious_faults(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8") + ";0")
    settle(page)
    return page.evaluate(SERIOUS)
