export * from "../common/threads.ts";
