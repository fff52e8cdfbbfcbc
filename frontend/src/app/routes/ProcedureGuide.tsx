import { useDidUpdate } from "@mantine/hooks";
import { useGuide } from "@/features/guide/api";
import { GuideCard } from "@/features/guide/Guide";
import { uploads } from "@/features/uploads/uploads";
import { useStore } from "@/lib/store";

/** For staff. Without a procedure it follows the one that has come furthest. */
export function ProcedureGuide({ procedure, isAtHome }: { procedure?: string; isAtHome?: boolean }) {
  const sending = useStore(uploads, ({ transfers }) => transfers.filter(({ status }) => status !== "stopped").length);
  const { data: guide, refetch } = useGuide(procedure);
  useDidUpdate(() => void refetch(), [sending]);
  if (guide === undefined) return null;
  return <GuideCard key={guide?.procedure} guide={guide} isUploading={sending > 0} isAtHome={isAtHome} />;
}
