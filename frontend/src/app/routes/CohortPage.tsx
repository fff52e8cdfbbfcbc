export { CohortView as CohortPage } from "@/features/progress/CohortView";
