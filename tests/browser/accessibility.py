from pathlib import Path

AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"


def violations(page):
    """What axe rates serious or critical on the page as it is, once its transitions have ended."""
    page.evaluate(AXE.read_text())
    found = page.evaluate(
        """async () => {
            const finite = document.getAnimations().filter((one) => one.effect.getTiming().iterations !== Infinity);
            await Promise.allSettled(finite.map((one) => one.finished));
            return (await axe.run({ resultTypes: ["violations"] })).violations;
        }"""
    )
    return [
        f"{rule['id']}: {node['html'][:200]} {node['failureSummary']}"
        for rule in found
        if rule["impact"] in ("serious", "critical")
        for node in rule["nodes"]
    ]
