// A page reaches the module's folder at /foundry/, where the service serves it. These hooks give Node the same view.
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

const MODULE = new URL("../../foundry-module/", import.meta.url).href;

export const resolve = (specifier, context, next) => next(specifier.replace(/^(\.\.\/)+foundry\//, MODULE), context);

if (isMainThread) register(import.meta.url);
