import { ActionIcon, NativeSelect, Paper, SegmentedControl, Text } from "@mantine/core";
import { IconPlayerPauseFilled, IconPlayerPlayFilled } from "@tabler/icons-react";
import { type ReactNode, useCallback, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { PlayMomentContext } from "@/components/MomentLink";
import type { ComparedPair } from "@/lib/api/schema";
import { useStore } from "@/lib/store";
import { useUrlState } from "@/lib/url-state";
import { usePlayer } from "../player";
import type { Span } from "../playhead";
import { useKeys } from "../shortcuts";
import { clocksOf, type Who } from "./clocks";
import classes from "./Compare.module.css";
import { Followers } from "./following";
import { OverlaidPaths } from "./OverlaidPaths";
import { Pane } from "./Pane";
import { Ribbon } from "./Ribbon";

const RATES = ["0.25", "0.5", "1", "2", "4"];
const MODES = [
  { value: "step", label: "In step" },
  { value: "real", label: "Real time" },
];

interface PairPlayerProps {
  pair: ComparedPair;
  /** What to call the person whose case it is. */
  name: string;
  headings: Record<Who, ReactNode>;
  /** Of the finer track's labels. */
  colours: Map<string, string>;
  /** How the two are kept in step. */
  method: string;
  /** What the comparison shows, in words. */
  children: ReactNode;
}

/** Plays two occurrences together. */
export function PairPlayer({ pair, name, headings, colours, method, children }: PairPlayerProps) {
  const [query, change] = useUrlState();
  const mode = query.get("mode") === "real" ? "real" : "step";
  const clocks = useMemo(() => clocksOf(pair, mode), [pair, mode]);
  const { start } = pair.own;
  const { playhead } = usePlayer(clocks.end, start);
  const [followers] = useState(() => new Followers());
  const playing = useStore(playhead, (state) => state.playing);
  const rate = useStore(playhead, (state) => state.rate);
  const stage = useRef<HTMLDivElement>(null);

  const shown = useRef(start);
  useLayoutEffect(() => {
    if (shown.current !== start) playhead.seek(start);
    shown.current = start;
  }, [playhead, start]);
  useEffect(() => playhead.follow(() => (followers.isWaiting ? playhead.state.time : null)), [playhead, followers]);
  useKeys({
    " ": () => playhead.toggle(),
    ArrowLeft: ({ shiftKey }) => playhead.skip(shiftKey ? -10 : -1),
    ArrowRight: ({ shiftKey }) => playhead.skip(shiftKey ? 10 : 1),
    ",": () => playhead.step(-1),
    ".": () => playhead.step(1),
  });
  const playMoment = useCallback(
    (moment: Span) => {
      playhead.playMoment(moment);
      stage.current?.scrollIntoView({ block: "nearest" });
    },
    [playhead],
  );

  const names: [string, string] = [name, "Reference"];
  const hasScreen = [pair.own, pair.reference].some(({ clips, withheld }) => clips.length > 0 || withheld);
  const { overlay } = pair.alignment;
  const paths = overlay && <OverlaidPaths overlay={overlay} playhead={playhead} clocks={clocks} names={names} />;
  return (
    <div className={classes.layout}>
      <Paper withBorder className={classes.stage} ref={stage}>
        <div className={classes.panes}>
          {(["own", "reference"] as const).map((who, index) => (
            <Pane
              key={who}
              name={names[index]!}
              heading={headings[who]}
              showing={pair[who]}
              playhead={playhead}
              timeOf={clocks[who]}
              followers={followers}
              colours={colours}
              hasScreen={hasScreen}
            />
          ))}
        </div>
        {!hasScreen && paths}
        <Ribbon pair={pair} playhead={playhead} clocks={clocks} colours={colours} names={names} />
        <div className={classes.transport}>
          <ActionIcon size={32} radius="xl" aria-label={playing ? "Pause" : "Play"} onClick={() => playhead.toggle()}>
            {playing ? <IconPlayerPauseFilled size={16} /> : <IconPlayerPlayFilled size={16} />}
          </ActionIcon>
          <SegmentedControl
            size="xs"
            aria-label="Playback"
            data={MODES}
            value={mode}
            onChange={(value) => change({ mode: value === "real" ? value : null })}
          />
          <NativeSelect
            aria-label="Playback speed"
            size="xs"
            data={RATES.map((value) => ({ value, label: `${value}×` }))}
            value={String(rate)}
            onChange={(event) => playhead.setRate(Number(event.target.value))}
          />
          <Text size="xs" c="dimmed" flex="1 1 260px">
            {mode === "step" ? method : "Both start together and play at their true pace."}
          </Text>
        </div>
      </Paper>
      <Paper withBorder component="aside" className="rows" aria-label="What differs">
        <PlayMomentContext value={playMoment}>{children}</PlayMomentContext>
        {hasScreen && paths}
      </Paper>
    </div>
  );
}
