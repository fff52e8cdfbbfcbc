import type { ComponentType } from "react";
import { useParams } from "react-router";
import { Loaded } from "@/components/Loaded";
import { NotFound } from "@/components/Refusals";
import { ProcedureDetails } from "@/features/procedures/ProcedureDetails";
import { ProcedureForm } from "@/features/procedures/ProcedureForm";
import { ProcedureList } from "@/features/procedures/ProcedureList";
import { useProcedures } from "@/lib/api/directory";
import type { Procedure } from "@/lib/api/schema";
import { ProcedureGuide } from "./ProcedureGuide";

export const ProceduresPage = ProcedureList;
export const NewProcedurePage = () => <ProcedureForm />;
export const ProcedurePage = () => <OfAddress view={GuidedDetails} />;
export const EditProcedurePage = () => <OfAddress view={ProcedureForm} />;

function GuidedDetails({ procedure }: { procedure: Procedure }) {
  return <ProcedureDetails procedure={procedure} guide={<ProcedureGuide procedure={procedure.id} />} />;
}

/** Shows the procedure that the address names. */
function OfAddress({ view: View }: { view: ComponentType<{ procedure: Procedure }> }) {
  const { id } = useParams();
  return (
    <Loaded query={useProcedures()}>
      {(procedures) => {
        const procedure = procedures.find((candidate) => candidate.id === id);
        if (procedure) return <View key={id} procedure={procedure} />;
        return <NotFound title="There is no such procedure">It may have been deleted.</NotFound>;
      }}
    </Loaded>
  );
}
