import { Alert, Box, Button, Group, NativeSelect, Paper, Text, Title } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import type { StreamVideo } from "@/lib/api/schema";
import { capitalize } from "@/lib/format";
import { keepPlayheadInView, type Player } from "../player";
import { type Shortcut, SHORTCUTS, useKeys, useShortcuts } from "../shortcuts";
import { Timeline } from "../timeline/Timeline";
import { Transport } from "../Transport";
import classes from "./LineUp.module.css";
import { link, newPlayer, type Side } from "./pairing";
import { SidePicture, SideRows } from "./SideView";

const KEYS: Shortcut[] = [[["A", "D"], "A frame earlier or later; with Shift, 1 s"], ...SHORTCUTS];
const FINEST = 1 / 30; // seconds to nudge by, where neither side has frames

interface LineUpProps {
  caseId: string;
  /** The case's, which stays with the stream that is not moved. */
  player: Player;
  moved: Side;
  others: Side[];
  videos: StreamVideo[];
  /** Saves a move by this many seconds. */
  save: (shift: number) => Promise<unknown>;
  onClose: () => void;
}

/** Two streams side by side, one of them as it would play after a move. Nothing changes until it is saved. */
export function LineUp({ caseId, player, moved, others, videos, save, onClose }: LineUpProps) {
  const [fixedName, setFixedName] = useState<string>();
  const fixed = others.find(({ name }) => name === fixedName) ?? others[0]!;
  const [second] = useState(() => newPlayer(player.playhead.state.time, player.viewport.state.duration));
  const [shift, setShift] = useState(0);
  const [isApart, setApart] = useState(false);
  const [touched, setTouched] = useState(player);
  const saving = useMutation({ mutationFn: () => save(shift), onSuccess: onClose, meta: { showsError: true } });

  useEffect(
    () => (isApart ? keepPlayheadInView(second) : link(player, second, shift)),
    [isApart, player, second, shift],
  );

  function nudge(direction: 1 | -1, bySecond: boolean) {
    const filmed = moved.kind === "video" ? second : fixed.kind === "video" ? player : null;
    const step = bySecond ? 1 : (filmed?.playhead.frames?.length ?? FINEST);
    if (!isApart) setShift((before) => before + direction * step);
  }

  function takeApart() {
    player.playhead.pause();
    setApart(true);
  }

  function match() {
    [player, second].forEach(({ playhead }) => playhead.pause());
    setShift(player.playhead.state.time - second.playhead.state.time);
    setApart(false);
  }

  useShortcuts(isApart ? touched : player, []);
  useKeys({ a: ({ shiftKey }) => nudge(-1, shiftKey), d: ({ shiftKey }) => nudge(1, shiftKey) });

  const rows = (side: Side, own: Player) => <SideRows caseId={caseId} side={side} player={own} videos={videos} />;
  const pane = (side: Side, own: Player, caption: ReactNode) => (
    <section aria-label={capitalize(side.name)} onPointerDown={() => setTouched(own)} onFocus={() => setTouched(own)}>
      <div className={classes.caption}>{caption}</div>
      <div className={classes.picture}>
        <SidePicture caseId={caseId} side={side} player={own} />
      </div>
      {isApart && <Controls player={own}>{rows(side, own)}</Controls>}
    </section>
  );
  const amount = Math.abs(shift).toFixed(3);
  const isMoved = Number(amount) > 0;

  return (
    <Paper withBorder component="section" aria-label="Line up" style={{ overflow: "hidden" }}>
      <Box p="sm">
        <Title order={2}>
          Line up {moved.name} with {fixed.name}
        </Title>
        <Text size="sm" c="dimmed">
          {isApart
            ? "Go to the same moment on each side, such as a grasper closing."
            : `Move ${moved.name} until the two play in step. Labels stay on their footage.`}
          {moved.parts.length > 1 && " Its later parts move with it."}
        </Text>
      </Box>
      <div className={classes.pair} data-apart={isApart || undefined}>
        {pane(
          fixed,
          player,
          <>
            Stays:
            {others.length > 1 ? (
              <NativeSelect
                aria-label="Line it up with"
                size="xs"
                data={others.map(({ name }) => ({ value: name, label: capitalize(name) }))}
                value={fixed.name}
                onChange={(event) => setFixedName(event.target.value)}
              />
            ) : (
              <b>{capitalize(fixed.name)}</b>
            )}
          </>,
        )}
        {pane(
          moved,
          second,
          <>
            Moves: <b>{capitalize(moved.name)}</b>
          </>,
        )}
      </div>
      {!isApart && (
        <Controls player={player}>
          {rows(fixed, player)}
          {rows(moved, second)}
        </Controls>
      )}
      {saving.error && (
        <Alert color="red" py="xs" m="sm">
          {saving.error.message}
        </Alert>
      )}
      {isApart ? (
        <Group className={classes.controls} justify="flex-end">
          <Button variant="default" onClick={() => setApart(false)}>
            Back
          </Button>
          <Button onClick={match} autoFocus>
            These are the same moment
          </Button>
        </Group>
      ) : (
        <div className={classes.controls}>
          <Button.Group aria-label="Move it" w={{ base: "100%", xs: "auto" }}>
            {NUDGES.map(({ text, label, direction, bySecond }) => (
              <Button
                key={text}
                variant="default"
                px="sm"
                flex="auto"
                title={label}
                onClick={() => nudge(direction, bySecond)}
              >
                {text}
              </Button>
            ))}
          </Button.Group>
          <Button variant="default" w={{ base: "100%", xs: "auto" }} onClick={takeApart}>
            Match two moments
          </Button>
          <Text size="sm" fw={600} flex={1} role="status" style={{ whiteSpace: "nowrap" }}>
            {isMoved ? `${Number(amount)} s ${shift > 0 ? "later" : "earlier"}` : "Not moved"}
          </Text>
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button disabled={!isMoved} loading={saving.isPending} onClick={() => saving.mutate()}>
            Save
          </Button>
        </div>
      )}
    </Paper>
  );
}

const NUDGES = [
  { text: "−1 s", label: "A second earlier (Shift+A)", direction: -1, bySecond: true },
  { text: "−1 frame", label: "A frame earlier (A)", direction: -1, bySecond: false },
  { text: "+1 frame", label: "A frame later (D)", direction: 1, bySecond: false },
  { text: "+1 s", label: "A second later (Shift+D)", direction: 1, bySecond: true },
] as const;

function Controls({ player, children }: { player: Player; children: ReactNode }) {
  return (
    <>
      <Transport player={player} lanes={[]} steps="frames" shortcuts={KEYS} />
      <Timeline player={player} lanes={[]} active={undefined} onActivate={() => {}}>
        {children}
      </Timeline>
    </>
  );
}
