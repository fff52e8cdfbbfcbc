import type { Case } from "@/lib/api/schema";
import type { CaseData } from "./use-case-data";

export const CaseSteadiness: (props: { kase: Case; data: CaseData }) => null = () => null;
