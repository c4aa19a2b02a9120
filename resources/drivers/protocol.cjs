// The driver's side of LockLab's lines, for the drivers in Node.js.
const { readFileSync, writeSync } = require('node:fs');
const { findPackageJSON } = require('node:module');
const { createInterface } = require('node:readline');

const say = (words) => writeSync(1, `locklab ${words}\n`);

function load(name) {
  try {
    return require(name);
  } catch (error) {
    console.error(error.message.split('\n')[0]);
    process.exit(1);
  }
}

const versionOf = (name) =>
  `${name} ${JSON.parse(readFileSync(findPackageJSON(require.resolve(name), __filename))).version}`;

const Redis = load('ioredis');
const redis = new Redis(`redis://${process.env.LOCKLAB_ADDRESS}`);
redis.on('error', (error) => console.error(`ioredis: ${error.message}`));

// `acquire` takes a name and the patience in ms, and gives the function that releases, or null.
async function serve(library, acquire) {
  await redis.ping();
  say(`ready ${versionOf(library)}, ${versionOf('ioredis')}`);
  const held = [];
  for await (const line of createInterface({ input: process.stdin })) {
    const [verb, name, , patience] = line.split(' ');
    try {
      if (verb === 'release') {
        await held.pop()();
        say('released');
        continue;
      }
      const release = await acquire(name, Number(patience) || Infinity);
      if (release) held.push(release);
      say(release ? 'granted' : 'refused');
    } catch (error) {
      say(`error ${error.name}: ${error.message}`.replaceAll('\n', ' '));
    }
  }
  process.exit(0);
}

module.exports = { load, redis, serve, ttl: Number(process.env.LOCKLAB_TTL_MS) };
