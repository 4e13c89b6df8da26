#!/usr/bin/env node
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { parentPort } from 'node:worker_threads';
import { version } from '../../../package.json';
import { readFlags, Refusal, wholeNumber } from './flags.js';
import { serve } from './serve.js';
import { answerHunts } from './threads.js';
import { progress, trial } from './trial-command.js';
import { DEFAULT_PORT, usage } from './usage.js';

/** From the bundle's place in the package, dist/cli. */
const DEMO = '../demo/';

async function main(args: readonly string[]): Promise<void> {
  if (args.includes('--help') || args.includes('-h')) return console.log(usage());
  if (args.includes('--version') || args.includes('-v')) return console.log(version);
  if (args[0] === 'trial') return trial(args.slice(1));

  const flags = readFlags(args, ['port']);
  if (flags.words.length > 0) throw new Refusal(`Unknown command "${flags.words[0]}". See navscent --help.`);
  const port = wholeNumber(flags, 'port', DEFAULT_PORT, 0, 65535);
  const server = await serve(fileURLToPath(new URL(DEMO, import.meta.url)), port);
  console.log(`Navscent is at http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
}

function fail(error: Error): void {
  progress('');
  console.error(`navscent: ${error.message}`);
  process.exitCode = error instanceof Refusal ? 2 : 1;
}

// `console.log` keeps quiet about a full disk or a closed pipe.
process.stdout.on('error', ({ message }: Error) => fail(new Error(`Cannot write the output (${message}).`)));
if (parentPort) answerHunts(parentPort);
else main(process.argv.slice(2)).catch(fail);
