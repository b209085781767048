// What the module adds to Foundry, declared so that a misspelt setting or flag fails the type check.
export {};

declare global {
  interface AssumeHookRan {
    ready: never;
  }

  interface RequiredModules {
    "pursuit-relay": true;
  }

  interface ModuleConfig {
    "pursuit-relay": { api: { start(): Promise<unknown> } };
  }

  interface SettingConfig {
    "pursuit-relay.pairing": string;
    "pursuit-relay.moveTokens": boolean;
  }

  interface FlagConfig {
    ChatMessage: { "pursuit-relay": { card: string; table: string } };
    Macro: { "pursuit-relay": { start: boolean } };
    Scene: { "pursuit-relay": { course: string } };
    User: { "pursuit-relay": { macroOffered: boolean } };
  }
}
