export { Rubrics as RubricsPage } from "@/features/reviews/Rubrics";
