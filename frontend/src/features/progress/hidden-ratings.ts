import { formatCount } from "@/lib/format";

/** Why faculty see fewer ratings than there are. */
export function hiddenRatings(count: number): string | null {
  if (count === 0) return null;
  return `${formatCount(count, "rating is", "ratings are")} left out until you have rated the same work, so that your own rating stays independent. Find them under Reviews.`;
}
