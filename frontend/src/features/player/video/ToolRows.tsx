import { Anchor } from "@mantine/core";
import { useMemo, useState } from "react";
import type { ToolUse } from "@/lib/api/schema";
import { capitalize, formatCount } from "@/lib/format";
import { LaneCanvas } from "../timeline/LaneCanvas";
import { spanLane } from "../timeline/lanes";
import { Row } from "../timeline/Row";
import { useInk } from "../use-canvas";
import type { Viewport } from "../viewport";
import { byLabel, nameOfTool } from "./tools";
import classes from "./Video.module.css";

const AT_FIRST = 4; // rows

/** When each tool is in view: a row for each label, with a strip for each side. */
export function ToolRows({ tools, viewport }: { tools: ToolUse[]; viewport: Viewport }) {
  const [showsAll, setShowsAll] = useState(false);
  const groups = byLabel(tools);
  const extra = groups.length > AT_FIRST + 1 ? groups.length - AT_FIRST : 0;
  return (
    <>
      {groups.slice(0, groups.length - (showsAll ? 0 : extra)).map((uses) => (
        <Row key={uses[0]!.label} name={capitalize(uses[0]!.label)} note={uses.length > 1 ? "In view" : undefined}>
          <div className={classes.strips}>
            {uses.map((use) => (
              <Strip key={use.side} use={use} viewport={viewport} />
            ))}
          </div>
        </Row>
      ))}
      {extra > 0 && (
        <Row>
          <Anchor component="button" fz="xs" w="fit-content" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? "Show fewer tools" : `Show ${formatCount(extra, "more tool")}`}
          </Anchor>
        </Row>
      )}
    </>
  );
}

function Strip({ use, viewport }: { use: ToolUse; viewport: Viewport }) {
  const colour = useInk()[use.side ?? "dimmed"];
  const lane = useMemo(() => spanLane(nameOfTool(use), colour, use.spans), [use, colour]);
  return (
    <div className={classes.strip}>
      {use.side && <abbr title={capitalize(use.side)}>{capitalize(use.side)[0]}</abbr>}
      <LaneCanvas lane={lane} viewport={viewport} />
    </div>
  );
}
