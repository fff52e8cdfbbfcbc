import { useDebouncedValue } from "@mantine/hooks";
import { useMemo } from "react";
import type { HandSignals, Signals } from "@/lib/api/schema";
import { formatSide } from "@/lib/format";
import { useStore } from "@/lib/store";
import classes from "../Player.module.css";
import type { Span } from "../playhead";
import { Row } from "../timeline/Row";
import { useInk } from "../use-canvas";
import type { Viewport } from "../viewport";
import { type SignalSource, useSignals } from "./api";
import { handsOf } from "./hands";
import { Plot } from "./Plot";
import { extent, refine, type Trace } from "./traces";

type Quantity = "speed" | "grip";

interface PlotsProps {
  source: SignalSource;
  whole: Signals;
  viewport: Viewport;
  /** Shows the speed alone, under this name. */
  speedAs?: string;
}

/** Speed and grip, as rows of the timeline. A zoomed view fetches finer samples once it comes to rest. */
export function Plots({ source, whole, viewport, speedAs }: PlotsProps) {
  const start = useStore(viewport, () => (viewport.zoomed ? Math.floor(viewport.state.start) : null));
  const end = useStore(viewport, () => (viewport.zoomed ? Math.ceil(viewport.state.end) : null));
  const view = useMemo<Span | undefined>(
    () => (start === null || end === null ? undefined : { start, end }),
    [start, end],
  );
  const [settled] = useDebouncedValue(view, 150);
  const fine = useSignals(source, settled).data;
  return (
    <>
      <QuantityRow quantity="speed" heading={speedAs} whole={whole} fine={fine} viewport={viewport} />
      {!speedAs && <QuantityRow quantity="grip" whole={whole} fine={fine} viewport={viewport} />}
    </>
  );
}

function traceOf(hand: HandSignals | undefined, quantity: Quantity): Trace | null {
  return hand?.[quantity] ? [hand.time, hand[quantity]] : null;
}

interface QuantityRowProps {
  quantity: Quantity;
  heading?: string;
  whole: Signals;
  fine: Signals | undefined;
  viewport: Viewport;
}

function QuantityRow({ quantity, heading, whole, fine, viewport }: QuantityRowProps) {
  const ink = useInk();
  const traces = useMemo(
    () =>
      handsOf(whole).flatMap(([side, hand]) => {
        const coarse = traceOf(hand, quantity);
        return coarse ? [{ side, trace: refine(coarse, traceOf(fine?.hands[side], quantity)) }] : [];
      }),
    [whole, fine, quantity],
  );
  // Both hands share one scale, which one flick of the wrist does not flatten.
  const [least, high] = useMemo(() => {
    const values = handsOf(whole).flatMap(([, hand]) => hand[quantity] ?? []);
    return extent(values, quantity === "speed" ? 0.002 : 0);
  }, [whole, quantity]);
  if (traces.length === 0) return null;

  const [name, note, low] =
    quantity === "speed"
      ? ["Speed", `0 to ${Number((high * 100).toPrecision(2))} cm/s`, 0]
      : ["Grip", "As recorded", least];
  return (
    <Row name={heading ?? name} note={note}>
      <div className={classes.plots} data-scrub>
        {traces.map(({ side, trace }) => (
          <Plot
            key={side}
            name={formatSide(side)}
            trace={trace}
            low={low}
            high={high}
            colour={ink[side]}
            viewport={viewport}
          />
        ))}
      </div>
    </Row>
  );
}
