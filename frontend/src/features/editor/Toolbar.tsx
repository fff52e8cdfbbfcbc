import { Button, type ButtonProps } from "@mantine/core";
import {
  type Icon,
  IconArrowBackUp,
  IconArrowBarToLeft,
  IconArrowBarToRight,
  IconArrowForwardUp,
  IconArrowMergeAltRight,
  IconCheck,
  IconChevronLeft,
  IconChevronRight,
  IconHelpHexagon,
  IconRepeat,
  IconScissors,
  IconSpace,
  IconTrash,
} from "@tabler/icons-react";
import { type ReactNode, useCallback, useSyncExternalStore } from "react";
import { IconButton } from "@/components/IconButton";
import { LabelName } from "@/components/LabelName";
import type { Label } from "@/lib/api/schema";
import { formatClock, formatPercent } from "@/lib/format";
import { useStore } from "@/lib/store";
import type { Editor } from "./editor";
import classes from "./Editor.module.css";
import { useEditorKeys } from "./keys";
import { Palette } from "./Palette";

interface ToolbarProps {
  editor: Editor;
  labels: Label[];
}

/** Renders again when the selected value changes, as the editor or the playhead does. */
function useEditor<Value>(editor: Editor, select: () => Value): Value {
  const subscribe = useCallback(
    (listener: () => void) => {
      const stops = [editor.subscribe(listener), editor.controls.playhead.subscribe(listener)];
      return () => stops.forEach((stop) => stop());
    },
    [editor],
  );
  return useSyncExternalStore(subscribe, select);
}

export function Toolbar({ editor, labels }: ToolbarProps) {
  useEditorKeys(editor, labels);
  return (
    // A clicked button would take the focus, and with it the space bar.
    <div className={classes.toolbar} onMouseDown={(event) => event.preventDefault()}>
      <Palette editor={editor} labels={labels} />
      <Tools editor={editor} />
      <Hint editor={editor} labels={labels} />
    </div>
  );
}

function Tools({ editor }: { editor: Editor }) {
  const { playhead } = editor.controls;
  const isPenDown = useStore(editor.pen, ({ line }) => line !== null);
  const canUndo = useStore(editor.history, ({ done }) => done.length > 0) || isPenDown;
  const canRedo = useStore(editor.history, ({ undone }) => undone.length > 0);
  const looping = useEditor(editor, () => playhead.state.looping);
  const noTarget = useEditor(editor, () => editor.target === null);
  const isBlank = useStore(editor, ({ segments }) => segments.length === 0);
  const hasDoubts = useStore(editor, ({ segments }) => segments.some(({ confidence }) => confidence !== null));
  return (
    <div className={classes.tools} role="group" aria-label="Editing tools">
      <div>
        <IconButton label="Undo (Z)" icon={IconArrowBackUp} disabled={!canUndo} onClick={() => editor.undo()} />
        <IconButton
          label="Redo (Shift+Z)"
          icon={IconArrowForwardUp}
          disabled={!canRedo}
          onClick={() => editor.redo()}
        />
      </div>
      <div>
        <IconButton label="Back a frame (,)" icon={IconChevronLeft} onClick={() => playhead.step(-1)} />
        <IconButton label="On a frame (.)" icon={IconChevronRight} onClick={() => playhead.step(1)} />
      </div>
      <div>
        <Tool
          name="Split"
          hint="At the playhead (S)"
          icon={IconScissors}
          disabled={noTarget}
          run={() => editor.split()}
        />
        <Tool
          name="Merge"
          hint="With the next segment (M)"
          icon={IconArrowMergeAltRight}
          disabled={noTarget}
          run={() => editor.merge()}
        />
        <Tool
          name="Delete"
          hint="Delete the segment (Delete)"
          icon={IconTrash}
          disabled={noTarget}
          run={() => editor.remove()}
        />
      </div>
      <div>
        <Tool
          name="Start here"
          hint="Move the segment’s start to the playhead (I)"
          icon={IconArrowBarToLeft}
          disabled={isBlank}
          run={() => editor.moveEdgeHere("start")}
        />
        <Tool
          name="End here"
          hint="Move the segment’s end to the playhead (O)"
          icon={IconArrowBarToRight}
          disabled={isBlank}
          run={() => editor.moveEdgeHere("end")}
        />
        <Tool
          name="Loop"
          hint="Play the segment again and again (L)"
          icon={IconRepeat}
          disabled={noTarget && !looping}
          pressed={looping}
          run={() => editor.toggleLoop()}
        />
      </div>
      <div>
        <Tool
          name="Next gap"
          hint="Go to the next unlabelled stretch (N)"
          icon={IconSpace}
          disabled={isBlank}
          run={() => editor.visitNextGap()}
        />
        {hasDoubts && (
          <Tool
            name="Least certain"
            hint="Loop the model’s next least certain segment (U)"
            icon={IconHelpHexagon}
            run={() => editor.visitLeastCertain()}
          />
        )}
      </div>
    </div>
  );
}

interface ToolProps extends Pick<ButtonProps, "disabled"> {
  name: string;
  hint: string;
  icon: Icon;
  pressed?: boolean;
  run: () => void;
}

function Tool({ name, hint, icon: Picture, pressed, disabled, run }: ToolProps) {
  return (
    <Button
      className={classes.tool}
      variant={pressed ? "light" : "subtle"}
      color={pressed ? undefined : "gray"}
      size="compact-xs"
      leftSection={<Picture size={15} stroke={1.75} />}
      title={hint}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={run}
    >
      {name}
    </Button>
  );
}

/** Says what a label's key would do now. */
function Hint({ editor, labels }: ToolbarProps) {
  const penLabel = useStore(editor.pen, ({ line }) => line?.label);
  const playing = useEditor(editor, () => editor.controls.playhead.state.playing);
  const selected = useEditor(editor, () => (editor.relabels ? editor.state.selected : null));
  const named = (id: string | null) => {
    const label = labels.find((one) => one.id === id);
    return <LabelName name={label?.name ?? "No activity"} colour={label?.colour} />;
  };
  const action = (name: string, run: () => void, icon?: ReactNode) => (
    <Button variant="default" size="compact-xs" leftSection={icon} onClick={run}>
      {name}
    </Button>
  );

  return (
    <div className={classes.hint} data-live={penLabel !== undefined || undefined}>
      <span role="status" aria-label="What a label does now">
        {penLabel !== undefined ? (
          <>
            Labelling as {named(penLabel)}.{" "}
            {playing ? "Choose the next label when it begins." : "Play, or jump to where it ends."}
          </>
        ) : selected ? (
          <>
            {named(selected.label)}, {formatClock(selected.start, 1)} to {formatClock(selected.end, 1)}
            {selected.confidence !== null && `, ${formatPercent(selected.confidence)} confidence`}. Choose a label to
            change it, or drag its edges.
          </>
        ) : (
          "Play, and press a label’s key or tap it as each activity begins. Click a segment to correct it."
        )}
      </span>
      {penLabel !== undefined && action("Stop labelling", () => editor.stop())}
      {typeof selected?.confidence === "number" &&
        action("Looks right", () => editor.confirm(), <IconCheck size={14} />)}
      {selected && action("Deselect", () => editor.stop())}
    </div>
  );
}
