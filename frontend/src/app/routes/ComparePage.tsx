import { Button, Paper } from "@mantine/core";
import { IconArrowLeft, IconColumns2 } from "@tabler/icons-react";
import { useMemo } from "react";
import { Link, useParams } from "react-router";
import { Loaded } from "@/components/Loaded";
import { SimulatedMark } from "@/components/Marks";
import { Notice } from "@/components/Notice";
import { Page } from "@/components/Page";
import { NotFound } from "@/components/Refusals";
import { titleOf, useCase } from "@/features/cases/api";
import { useSideBySide } from "@/features/compare/api";
import { Choices, Heading } from "@/features/compare/Choices";
import { TimeLosses } from "@/features/compare/TimeLosses";
import { methodOf } from "@/features/compare/wording";
import { PairPlayer } from "@/features/player/compare/PairPlayer";
import { ApiError } from "@/lib/api/client";
import { useProcedures } from "@/lib/api/directory";
import type { ComparedPair, SideBySide } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { formatDate } from "@/lib/format";
import { useUrlState } from "@/lib/url-state";

export function ComparePage() {
  const { id = "" } = useParams();
  const { data: kase, error } = useCase(id, "");
  const found = useSideBySide(id);
  if (error instanceof ApiError && [400, 404].includes(error.status)) {
    return <NotFound title="You cannot open this case">It was deleted, or it is someone else’s.</NotFound>;
  }
  const back = (
    <Button component={Link} to={`/cases/${id}`} variant="default" size="xs" leftSection={<IconArrowLeft size={14} />}>
      Back to the case
    </Button>
  );
  const facts = kase ? [titleOf(kase), formatDate(kase.date)].join(" · ") : "\u00a0";
  return (
    <Page title="Side by side" marks={kase?.simulated && <SimulatedMark />} summary={facts} actions={back} width={1800}>
      <Loaded query={found} lines={10}>
        {(loaded) => (
          <div aria-busy={found.isPlaceholderData}>
            <Choices found={loaded} />
            {loaded.pair ? (
              <Pair found={loaded} pair={loaded.pair} procedure={kase?.procedure} />
            ) : (
              <Paper withBorder>
                <Notice icon={IconColumns2} title="Nothing to set side by side yet">
                  {loaded.notice}
                </Notice>
              </Paper>
            )}
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function Pair({ found, pair, procedure }: { found: SideBySide; pair: ComparedPair; procedure?: string | null }) {
  const { own, reference } = pair;
  const [, change] = useUrlState();
  const isOwn = useSession().person.id === own.person;
  const procedures = useProcedures().data;
  const colours = useMemo(() => {
    const track = procedures?.find((one) => one.id === procedure)?.tracks.find((one) => one.id === found.finer_track);
    return new Map(track?.labels.map(({ name, colour }) => [name, colour ?? ""]));
  }, [procedures, procedure, found.finer_track]);

  // Stepping through one side holds the other's case still.
  const held = { label: found.label ?? null, reference: reference.case, reference_person: reference.person };
  const headings = {
    own: (
      <Heading
        showing={own}
        name={isOwn ? "You" : own.person_name}
        whose="this case"
        onStep={(at) => change({ ...held, at, reference_at: null, t: null })}
      />
    ),
    reference: (
      <Heading
        showing={reference}
        name={reference.person_name}
        whose="the reference"
        onStep={(reference_at) => change({ ...held, at: String(own.start), reference_at })}
      />
    ),
  };
  return (
    <PairPlayer
      pair={pair}
      name={isOwn ? "You" : "This case"}
      headings={headings}
      colours={colours}
      method={methodOf(pair.alignment)}
    >
      <TimeLosses pair={pair} colours={colours} />
    </PairPlayer>
  );
}
