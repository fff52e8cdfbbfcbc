import { ActionIcon, Button, Kbd, Menu, Popover, Table, Text } from "@mantine/core";
import {
  IconArrowsHorizontal,
  IconKeyboard,
  IconPlayerPauseFilled,
  IconPlayerPlayFilled,
  IconPlayerSkipBack,
  IconPlayerSkipForward,
  IconZoomIn,
  IconZoomOut,
} from "@tabler/icons-react";
import { type ReactNode, useEffect, useRef } from "react";
import { IconButton } from "@/components/IconButton";
import { LabelName } from "@/components/LabelName";
import { formatClock, formatPercent } from "@/lib/format";
import { useStore } from "@/lib/store";
import type { Player } from "./player";
import classes from "./Player.module.css";
import type { Playhead } from "./playhead";
import { RATES, type Shortcut, SHORTCUTS, stepSegment, zoomAtPlayhead } from "./shortcuts";
import { isCode } from "./timeline/captions";
import { type Block, blockAt, type Lane } from "./timeline/lanes";
import { UNSURE } from "./timeline/painting";

interface TransportProps {
  player: Player;
  lanes: Lane[];
  /** The segments to step along, or else single frames. */
  steps: Block[] | "frames";
  rates?: number[];
  /** The keys to list in the help. */
  shortcuts?: Shortcut[];
  /** More controls of playback. */
  children?: ReactNode;
}

export function Transport({ player, lanes, steps, rates = RATES, shortcuts = SHORTCUTS, children }: TransportProps) {
  const { playhead, viewport } = player;
  const playing = useStore(playhead, (state) => state.playing);
  const zoomed = useStore(viewport, () => viewport.zoomed);
  const noSteps = steps.length === 0;
  const unit = steps === "frames" ? "frame" : "segment";
  const step = (by: 1 | -1) => (steps === "frames" ? playhead.step(by) : stepSegment(player, steps, by));
  return (
    <div className={classes.transport}>
      <div className={classes.tools} style={{ gap: 2 }}>
        <IconButton label={`Previous ${unit}`} icon={IconPlayerSkipBack} disabled={noSteps} onClick={() => step(-1)} />
        <ActionIcon size={32} radius="xl" aria-label={playing ? "Pause" : "Play"} onClick={() => playhead.toggle()}>
          {playing ? <IconPlayerPauseFilled size={16} /> : <IconPlayerPlayFilled size={16} />}
        </ActionIcon>
        <IconButton label={`Next ${unit}`} icon={IconPlayerSkipForward} disabled={noSteps} onClick={() => step(1)} />
      </div>
      <Clock playhead={playhead} />
      <div className={classes.now} role="group" aria-label="At the playhead" hidden={lanes.length === 0}>
        {lanes.map((lane) => (
          <CurrentBlock key={lane.id} playhead={playhead} blocks={lane.blocks} />
        ))}
      </div>
      <div className={classes.tools}>
        {children}
        <RateMenu playhead={playhead} rates={rates} />
        <IconButton
          label="Zoom out"
          icon={IconZoomOut}
          disabled={!zoomed}
          onClick={() => zoomAtPlayhead(player, 0.5)}
        />
        <IconButton label="Zoom in" icon={IconZoomIn} onClick={() => zoomAtPlayhead(player, 2)} />
        <IconButton
          label="Show the whole case"
          icon={IconArrowsHorizontal}
          visibleFrom="xs"
          disabled={!zoomed}
          onClick={() => viewport.fit()}
        />
        <Help shortcuts={shortcuts} />
      </div>
    </div>
  );
}

function Clock({ playhead }: { playhead: Playhead }) {
  const duration = useStore(playhead, (state) => state.duration);
  const digits = useRef<HTMLElement>(null);
  useEffect(() => {
    function show() {
      const text = formatClock(playhead.state.time, 1);
      if (digits.current && digits.current.textContent !== text) digits.current.textContent = text;
    }
    show();
    return playhead.subscribe(show);
  }, [playhead]);
  return (
    <span className={classes.clock}>
      <b ref={digits} role="timer" aria-label="Playback time" />
      <Text span inherit c="dimmed">
        {" / "}
        {formatClock(duration ?? 0)}
      </Text>
    </span>
  );
}

function CurrentBlock({ playhead, blocks }: { playhead: Playhead; blocks: Block[] }) {
  const block = useStore(playhead, ({ time }) => blockAt(blocks, time));
  if (!block) return null;
  const details = [
    isCode(block.name) && block.description,
    block.confidence !== null && formatPercent(block.confidence),
  ];
  return (
    <span>
      <LabelName name={block.name} colour={block.colour} />{" "}
      <Text span inherit c="dimmed">
        {details.filter(Boolean).join(" · ")}
      </Text>
    </span>
  );
}

function RateMenu({ playhead, rates }: { playhead: Playhead; rates: number[] }) {
  const current = useStore(playhead, (state) => state.rate);
  return (
    <Menu>
      <Menu.Target>
        <Button variant="subtle" color="gray" size="compact-xs" h={28} aria-label={`Playback speed, ${current}×`}>
          {current}×
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {rates.map((rate) => (
          <Menu.Item key={rate} fw={rate === current ? 700 : undefined} onClick={() => playhead.setRate(rate)}>
            {rate}×
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

function Help({ shortcuts }: { shortcuts: Shortcut[] }) {
  return (
    <Popover position="top-end" shadow="md" width={380} trapFocus returnFocus>
      <Popover.Target>
        <IconButton label="Keys and gestures" icon={IconKeyboard} visibleFrom="sm" />
      </Popover.Target>
      <Popover.Dropdown>
        <Table withRowBorders={false} verticalSpacing={3} horizontalSpacing={4} fz="xs">
          <Table.Tbody>
            {shortcuts.map(([keys, effect]) => (
              <Table.Tr key={effect}>
                <Table.Td>
                  {keys.map((key) => (
                    <Kbd key={key} size="xs" mr={3}>
                      {key}
                    </Kbd>
                  ))}
                </Table.Td>
                <Table.Td>{effect}</Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
        <Text size="xs" c="dimmed" mt="xs">
          Click to seek, drag to pan, and double-click a segment to zoom to it. A percentage is the model’s confidence;
          under {formatPercent(UNSURE)} the segment is striped.
        </Text>
      </Popover.Dropdown>
    </Popover>
  );
}
