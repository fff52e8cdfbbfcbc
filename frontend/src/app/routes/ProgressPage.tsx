export { PersonProgress as ProgressPage } from "@/features/progress/PersonProgress";
