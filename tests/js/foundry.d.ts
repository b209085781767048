// What the module adds to Foundry, declared so that a misspelt setting or flag fails the type check.
export {};

declare global {
  interface AssumeHookRan {
    ready: never;
  }

  interface SettingConfig {
    "pursuit-relay.serviceUrl": string;
  }

  interface FlagConfig {
    ChatMessage: { "pursuit-relay": { seq: number } };
  }
}
