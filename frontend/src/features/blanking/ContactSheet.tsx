import { Group, NativeSelect, Text } from "@mantine/core";
import { IconChevronLeft, IconChevronRight } from "@tabler/icons-react";
import { IconButton } from "@/components/IconButton";
import { formatClock } from "@/lib/format";
import classes from "./Clearing.module.css";
import { isOn, type Mark } from "./marks";
import type { Video } from "./use-video";

export const TILES = 48;
const STEPS = [120, 30, 10, 2, 0.5]; // seconds between pictures

/** From a sheet of the whole video to the finest. */
export function stepsFor(duration: number): number[] {
  const whole = Math.max(duration / TILES, 0.5);
  return [whole, ...STEPS.filter((step) => step < whole)];
}

interface ContactSheetProps {
  video: Video;
  marks: Mark[];
  zoom: number;
  onZoom: (zoom: number) => void;
  /** Null until the video has been scanned. */
  pictureAt: ((time: number) => string) | null;
}

/** Evenly spaced pictures around the playhead, in which the camera's trips out of the body stand out. */
export function ContactSheet({ video, marks, zoom, onZoom, pictureAt }: ContactSheetProps) {
  const steps = stepsFor(video.duration);
  const step = steps[zoom] ?? 1;
  const count = Math.ceil(video.duration / step - 1e-6);
  const current = Math.min(Math.floor(video.time / step), count - 1);
  const first = current - (current % TILES);
  const tiles = Array.from({ length: Math.min(TILES, count - first) }, (_, index) => first + index);
  const middleOf = (tile: number) => (tile * step + Math.min((tile + 1) * step, video.duration)) / 2;
  const turn = (sheets: number) => video.seek(middleOf(first + sheets * TILES));
  return (
    <section aria-label="Overview">
      <Group gap="xs" px="xs" pb={6}>
        <NativeSelect
          size="xs"
          aria-label="Pictures"
          value={zoom}
          data={steps.map((one, index) => ({ value: String(index), label: index ? `Every ${one} s` : "Whole video" }))}
          onChange={(event) => onZoom(Number(event.target.value))}
        />
        {count > TILES && (
          <>
            <IconButton label="Earlier pictures" icon={IconChevronLeft} disabled={!first} onClick={() => turn(-1)} />
            <Text size="xs">
              {first / TILES + 1} of {Math.ceil(count / TILES)}
            </Text>
            <IconButton
              label="Later pictures"
              icon={IconChevronRight}
              disabled={first + TILES >= count}
              onClick={() => turn(1)}
            />
          </>
        )}
        <Text size="xs" c="dimmed">
          {pictureAt ? "Samples only, without the border. Watch the video too." : "The pictures come with the scan."}
        </Text>
      </Group>
      <div className={classes.sheet}>
        {tiles.map((tile) => (
          <button
            key={`${step} ${tile}`}
            type="button"
            tabIndex={-1}
            aria-current={tile === current}
            data-private={marks.some((mark) => !mark.rectangle && isOn(mark, middleOf(tile))) || undefined}
            onClick={() => video.seek(middleOf(tile))}
          >
            {pictureAt && <img src={pictureAt(middleOf(tile))} alt="" loading="lazy" />}
            <span>{formatClock(middleOf(tile), step < 1 ? 1 : 0)}</span>
          </button>
        ))}
      </div>
    </section>
  );
}
