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
    "pursuit-relay": { api: object };
  }

  interface SettingConfig {
    "pursuit-relay.pairing": string;
    "pursuit-relay.pairings": string;
    "pursuit-relay.showStrip": boolean;
    "pursuit-relay.moveTokens": boolean;
  }

  interface FlagConfig {
    ChatMessage: { "pursuit-relay": { card: string; table: string; notices: string } };
    Macro: { "pursuit-relay": { start: boolean } };
    Scene: { "pursuit-relay": { course: string; fighters: string; heading: string } };
    Actor: { "pursuit-relay": { ledger: string } };
    Item: { "pursuit-relay": { actor: string; tag: string; taken: string } };
    User: { "pursuit-relay": { macroOffered: boolean } };
  }
}
