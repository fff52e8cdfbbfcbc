export { Inbox as InboxPage } from "@/features/reviews/Inbox";
