import { Button, Group, Paper, Tabs, Text } from "@mantine/core";
import { IconInbox } from "@tabler/icons-react";
import { useState } from "react";
import { Link } from "react-router";
import { Confirmation } from "@/components/Confirmation";
import { Loaded } from "@/components/Loaded";
import { SimulatedMark } from "@/components/Marks";
import { Notice } from "@/components/Notice";
import { Page } from "@/components/Page";
import { Pager, usePaging } from "@/components/Pager";
import type { Assessment } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { formatCount } from "@/lib/format";
import { useUrlState } from "@/lib/url-state";
import { reveal, useAssessments, useRequests } from "./api";
import { RequestRow, SubjectRow } from "./RequestRow";

const TABS = {
  inbox: {
    name: "Inbox",
    empty: "Requests to you, or to all faculty, arrive here. You can also rate any case unasked.",
  },
  draft: { name: "Drafts", empty: "A rating that you have begun waits here until you submit it." },
  asked: { name: "Asked", empty: "Open a case of yours, and ask for a review of it or of a range." },
  rated: { name: "Results", empty: "Ratings by you, or of your work, are listed here." },
  hidden: { name: "Hidden", empty: "Colleagues’ scores are hidden for as long as you could still add your own." },
};
type Tab = keyof typeof TABS;

export function Inbox() {
  const { isStaff } = useSession();
  const [query, change] = useUrlState();
  const tabs: Tab[] = isStaff ? ["inbox", "draft", "rated", "hidden", "asked"] : ["asked", "rated"];
  const tab = tabs.find((one) => one === query.get("tab")) ?? tabs[0]!;
  const rubrics = isStaff && (
    <Button variant="default" component={Link} to="/rubrics">
      Rubrics
    </Button>
  );
  return (
    <Page title="Reviews" actions={rubrics} width={960}>
      <Paper withBorder>
        <Tabs value={tab} onChange={(tab) => change({ tab, page: null })}>
          <Tabs.List aria-label="Reviews">
            {tabs.map((one) => (
              <Tabs.Tab key={one} value={one} px={{ base: 10, xs: "sm" }} py={11} fw={500}>
                {TABS[one].name}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          <Tabs.Panel value={tab} className="rows">
            {tab === "inbox" || tab === "asked" ? <Requests tab={tab} /> : <Assessments tab={tab} />}
          </Tabs.Panel>
        </Tabs>
      </Paper>
    </Page>
  );
}

function Empty({ tab }: { tab: Tab }) {
  return (
    <Notice icon={IconInbox} title="Nothing here">
      {TABS[tab].empty}
    </Notice>
  );
}

function Requests({ tab }: { tab: "inbox" | "asked" }) {
  const requests = useRequests({ ...usePaging(), ...(tab === "inbox" ? { waits_for_you: true } : { yours: true }) });
  return (
    <Loaded query={requests}>
      {({ results, next }) => (
        <>
          {results.map((request) => (
            <RequestRow key={request.id} request={request} />
          ))}
          {results.length === 0 && <Empty tab={tab} />}
          <Pager hasNext={next !== null} />
        </>
      )}
    </Loaded>
  );
}

function Assessments({ tab }: { tab: "draft" | "rated" | "hidden" }) {
  return (
    <Loaded query={useAssessments({ ...usePaging(), state: tab })}>
      {({ results, next }) => (
        <>
          {tab === "hidden" && results.length > 0 && <ShowAll />}
          {results.map((assessment) => (
            <SubjectRow key={assessment.id} subject={assessment} end={<Outcome assessment={assessment} />} />
          ))}
          {results.length === 0 && <Empty tab={tab} />}
          <Pager hasNext={next !== null} />
        </>
      )}
    </Loaded>
  );
}

function Outcome({ assessment: { ratings, hidden, draft, version } }: { assessment: Assessment }) {
  const parts = ratings.map(({ total, maximum }) => `${total} of ${maximum}`);
  if (hidden) parts.push(`${formatCount(hidden, "rating")} hidden`);
  if (draft) parts.push(`${Object.keys(draft.scores).length} of ${version.items.length} answered`);
  return (
    <>
      {ratings.some(({ simulated }) => simulated) && <SimulatedMark />}
      <Text size="sm">{parts.join(" · ")}</Text>
    </>
  );
}

function ShowAll() {
  const [isAsking, setAsking] = useState(false);
  return (
    <Group p="10px 16px" justify="space-between" gap="xs">
      <Text size="sm">{TABS.hidden.empty}</Text>
      <Button size="xs" variant="default" onClick={() => setAsking(true)}>
        Show them all
      </Button>
      {isAsking && (
        <Confirmation
          title="Show all these scores?"
          verb="Show"
          action={() => reveal()}
          onClose={() => setAsking(false)}
        >
          Having seen them, you can no longer rate these yourself. Those in your inbox or your drafts stay hidden.
        </Confirmation>
      )}
    </Group>
  );
}
