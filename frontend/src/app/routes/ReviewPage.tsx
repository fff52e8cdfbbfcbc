import { Button, Paper } from "@mantine/core";
import { IconVideo } from "@tabler/icons-react";
import { useEffect } from "react";
import { Link } from "react-router";
import { Loaded } from "@/components/Loaded";
import { SimulatedMark } from "@/components/Marks";
import { PlayMomentContext } from "@/components/MomentLink";
import { Notice } from "@/components/Notice";
import { Page } from "@/components/Page";
import { titleOf } from "@/features/cases/api";
import { CasePlayer } from "@/features/player/CasePlayer";
import { type Player, usePlayer } from "@/features/player/player";
import { useAssessment } from "@/features/reviews/api";
import { AssessmentPanel, ReviewChoices } from "@/features/reviews/ReviewPanel";
import classes from "@/features/reviews/Reviews.module.css";
import type { Case } from "@/lib/api/schema";
import { useStore } from "@/lib/store";
import { useUrlState } from "@/lib/url-state";
import { CaseComments } from "./CaseDiscussion";
import { CasePins } from "./CasePins";
import type { CaseData } from "./use-case-data";
import { WIDTH, WithCase } from "./WithCase";

export function ReviewPage() {
  return <WithCase>{(kase, data) => <Review kase={kase} data={data} />}</WithCase>;
}

function Review({ kase, data: { recordings, lanes, videos } }: { kase: Case; data: CaseData }) {
  const player = usePlayer(kase.duration);
  const span = useStore(player.selection, ({ span }) => span);
  const assessment = useUrlState()[0].get("assessment");
  const back = (
    <Button component={Link} to={`/cases/${kase.id}`} variant="default" size="xs">
      Back to the case
    </Button>
  );
  return (
    <PlayMomentContext value={(moment) => player.playhead.playMoment(moment)}>
      <Page
        title={`Review of ${titleOf(kase)}`}
        marks={kase.simulated && <SimulatedMark />}
        actions={back}
        width={WIDTH}
      >
        <div className={classes.page}>
          <div className={classes.stage}>
            <Paper withBorder>
              {kase.duration > 0 ? (
                <Loaded query={recordings} lines={8}>
                  {(loaded) => (
                    <CasePlayer caseId={kase.id} player={player} recordings={loaded} lanes={lanes} videos={videos}>
                      <CasePins kase={kase} player={player} />
                    </CasePlayer>
                  )}
                </Loaded>
              ) : (
                <Notice icon={IconVideo} title="Nothing to play yet">
                  Someone who was in the room can rate the case even so.
                </Notice>
              )}
            </Paper>
            <Paper withBorder className={classes.comments}>
              <CaseComments kase={kase} player={player} />
            </Paper>
          </div>
          <Paper withBorder className={classes.side}>
            {assessment ? (
              <Assessed key={assessment} id={assessment} kase={kase} player={player} />
            ) : (
              <ReviewChoices kase={kase} span={span} />
            )}
          </Paper>
        </div>
      </Page>
    </PlayMomentContext>
  );
}

/** Opens the player on the range that is rated, wherever its footage now lies. */
function Assessed({ id, kase, player }: { id: string; kase: Case; player: Player }) {
  const { start = null, end = null } = useAssessment(id).data ?? {};
  useEffect(() => {
    if (start === null || end === null) return;
    player.selection.choose({ start, end });
    player.playhead.seek(start);
  }, [player, start, end]);
  return <AssessmentPanel id={id} caseId={kase.id} onPlay={() => player.playhead.toggle()} />;
}
