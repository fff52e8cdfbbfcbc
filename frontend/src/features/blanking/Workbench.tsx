import { Button, Group, Kbd, Paper, Stack, Text, Title } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { Fragment, useState } from "react";
import type { Marking, Recording, Rectangle } from "@/lib/api/schema";
import { formatClock } from "@/lib/format";
import { pictureUrl } from "./api";
import classes from "./Clearing.module.css";
import { ContactSheet, stepsFor, TILES } from "./ContactSheet";
import { MarkList } from "./MarkList";
import type { Mark } from "./marks";
import { type Draft, Saving } from "./Saving";
import { Stage } from "./Stage";
import { Transport } from "./Transport";
import { RATES, useVideo } from "./use-video";

const NEW_RECTANGLE = { left: 0, top: 0, right: 0.3, bottom: 0.1 }; // where recorders put a name
const KEYS = [
  ["Space", "play or pause"],
  ["< >", "slower or faster"],
  ["← →", "by 1 s, or with Shift by 10 s"],
  [", .", "by 0.1 s"],
  ["J L", "previous or next picture"],
  ["PgUp PgDn", "previous or next sheet of pictures"],
  ["+ −", "closer or wider sheet"],
  ["Arrows", "move a rectangle, or with Shift resize it"],
];

interface WorkbenchProps {
  recording: Recording;
  url: string;
  marking: Marking;
  /** Changes with the scan, and is null without one. */
  scan: string | null;
}

export function Workbench({ recording, url, marking, scan }: WorkbenchProps) {
  const video = useVideo(recording.duration ?? 0);
  const [draft, setDraft] = useState<Draft | null>(null);
  const [opened, setOpened] = useState<number | null>(null);
  const [newest, setNewest] = useState<number | null>(null);
  const [zoom, setZoom] = useState(0);
  const marks = draft?.marks ?? marking.marks;
  const locked = marking.can_remove ? 0 : marking.marks.length;
  const steps = stepsFor(video.duration);
  const step = steps[zoom] ?? 1;
  const edit = (changed: Mark[]) => setDraft({ marks: changed, revision: draft?.revision ?? marking.revision });
  const change = (index: number, mark: Mark | null) => edit(marks.toSpliced(index, 1, ...(mark ? [mark] : [])));
  const rangeTo = (time: number, from: number): Mark => {
    const [start, end] = [Math.min(from, time), Math.max(from, time)];
    return {
      start: Math.max(Math.min(start, video.duration - 0.1), 0),
      end: Math.max(end, start + 0.1),
      rectangle: null,
    };
  };

  function endRange() {
    if (opened !== null) edit([...marks, rangeTo(video.now(), opened)]);
    setOpened(null);
  }

  function addRectangle(rectangle: Rectangle) {
    setNewest(marks.length);
    edit([...marks, { start: 0, end: null, rectangle }]);
  }

  useWindowEvent("keydown", (event) => {
    const target = event.target as HTMLElement;
    const isTaken = target.closest(
      `input:not([type=range]), select, [role=dialog]${event.key === " " ? ", button" : ""}`,
    );
    if (isTaken || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const skip = (seconds: number) => () => video.seek(video.now() + seconds);
    const speed = (by: number) => () => video.changeRate(RATES[RATES.indexOf(video.rate) + by] ?? video.rate);
    const closer = (by: number) => () => setZoom(zoom + by in steps ? zoom + by : zoom);
    const actions: Record<string, () => void> = {
      " ": video.toggle,
      arrowleft: skip(event.shiftKey ? -10 : -1),
      arrowright: skip(event.shiftKey ? 10 : 1),
      ",": skip(-0.1),
      ".": skip(0.1),
      j: skip(-step),
      l: skip(step),
      pageup: skip(-step * TILES),
      pagedown: skip(step * TILES),
      home: skip(-Infinity),
      end: skip(Infinity),
      "<": speed(-1),
      ">": speed(1),
      "+": closer(1),
      "=": closer(1),
      "-": closer(-1),
      i: () => setOpened(video.now()),
      o: endRange,
      r: () => addRectangle(NEW_RECTANGLE),
      escape: () => setOpened(null),
    };
    const action = actions[event.key.toLowerCase()];
    if (action) event.preventDefault();
    action?.();
  });

  const shown = opened === null ? marks : [...marks, rangeTo(video.time, opened)];
  return (
    <div className={classes.layout}>
      <Paper withBorder className={classes.player}>
        <Stage
          {...{ url, video, marks, locked, newest }}
          onFocus={() => setNewest(null)}
          onAdd={addRectangle}
          onChange={change}
        />
        <Transport video={video} marks={shown} />
      </Paper>
      <Paper withBorder p="sm" className={classes.side}>
        <Stack gap="xs">
          <Title order={2}>What is private?</Title>
          <Text size="sm" c="dimmed">
            Mark a range where the camera is outside the body. Drag on the video to cover a name or a date. Marks are
            blacked out with a small margin.
          </Text>
          <Group gap={6} grow preventGrowOverflow={false}>
            <Button
              size="xs"
              variant={opened === null ? "default" : "filled"}
              rightSection={<Kbd size="xs">{opened === null ? "I" : "O"}</Kbd>}
              onClick={() => (opened === null ? setOpened(video.now()) : endRange())}
            >
              {opened === null ? "Start a range" : "End the range"}
            </Button>
            <Button
              size="xs"
              variant="default"
              rightSection={<Kbd size="xs">R</Kbd>}
              onClick={() => addRectangle(NEW_RECTANGLE)}
            >
              Add a rectangle
            </Button>
          </Group>
          <Text size="xs" c="dimmed" role="status">
            {opened !== null && `A range starts at ${formatClock(opened, 1)}. Go to its end. `}
            {opened === null && marks.length === 0 && "Nothing is marked. "}
            {locked > 0 && "Only the uploader or an admin can change saved marks."}
          </Text>
          {marks.length > 0 && <MarkList marks={marks} locked={locked} onSeek={video.seek} onChange={change} />}
          <Saving {...{ recording, marking, draft }} isUnfinished={opened !== null} onDone={() => setDraft(null)} />
          <dl className={classes.keys}>
            {KEYS.map(([keys, effect]) => (
              <Fragment key={keys}>
                <dt>{keys}</dt>
                <dd>{effect}</dd>
              </Fragment>
            ))}
          </dl>
        </Stack>
      </Paper>
      <Paper withBorder pt="xs" className={classes.overview}>
        <ContactSheet
          {...{ video, zoom }}
          marks={shown}
          onZoom={setZoom}
          pictureAt={scan === null ? null : (time) => pictureUrl(recording, time, scan)}
        />
      </Paper>
    </div>
  );
}
