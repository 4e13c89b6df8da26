// The package as a user gets it: packed, then installed in a folder outside the checkout.
import { execSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { satisfies } from 'semver';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { examples } from '../docs/pages.js';
import { Fbx } from '../level/fixtures/fbx.js';
import { objText } from '../level/fixtures/files.js';
import { mapped, scaled, yard, zUp } from '../level/fixtures/shapes.js';

const folder = mkdtempSync(join(tmpdir(), 'navscent-'));
const game = join(folder, 'game');
const command = join(game, 'node_modules/navscent/dist/cli/navscent.js');
const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const node = (...args) => spawnSync(process.execPath, args, { cwd: game, encoding: 'utf8' });
const navscent = (...args) => node(command, ...args);
const trial = (...args) => JSON.parse(navscent('trial', '--json', ...args).stdout);

beforeAll(() => {
  // From a copy without scripts, since packing in place would rebuild dist under the other tests.
  for (const name of [...manifest.files, 'README.md']) cpSync(name, join(folder, 'package', name), { recursive: true });
  writeFileSync(join(folder, 'package/package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  execSync('npm pack --silent ./package', { cwd: folder });
  mkdirSync(game);
  writeFileSync(join(game, 'package.json'), '{ "type": "module" }');
  execSync(`npm install --offline --silent ../navscent-${manifest.version}.tgz`, { cwd: game });
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

describe('with nothing else installed', () => {
  test('it pulls in no other package, and exports just what is documented', () => {
    expect(readdirSync(join(game, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['navscent']);
    const exportsOf = (entry) =>
      node('--input-type=module', '-e', `console.log(Object.keys(await import('${entry}')).join())`).stdout.trim();
    expect(exportsOf('navscent')).toBe('Pack,ScentField,Tracker,Trail,graphFromPolygons');
    expect(exportsOf('navscent/recast')).toBe('ScentTrail,TrackerSteering,graphFromNavMesh,syncTiles');
  });

  test('--help and --version', () => {
    expect(execSync('npx --no-install navscent --version', { cwd: game, encoding: 'utf8' })).toBe(
      `${manifest.version}\n`,
    );
    expect(navscent('--help').stdout).toMatch(/navscent trial \[LEVEL\].*--decay-rate/s);
  });

  test('it serves the demo and nothing beside it, and names a busy port', async () => {
    const server = spawn(process.execPath, [command, '--port', '0']);
    try {
      const [address, port] = String((await once(server.stdout, 'data'))[0]).match(/http:\/\/127\.0\.0\.1:(\d+)\//);
      const [, script] = (await (await fetch(address)).text()).match(/src="(.*?\.js)"/);
      expect((await fetch(new URL(script, address))).headers.get('content-type')).toMatch(/javascript/);
      for (const path of ['..%2fcli%2fnavscent.js', '%zz', 'missing'])
        expect((await fetch(address + path)).status).toBe(404);
      expect(navscent('--port', port)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(`Port ${port} is already in use`),
      });
    } finally {
      server.kill();
    }
  });

  test('the default trial counts catches, and escapes by cause, the same each time', () => {
    const result = trial('--runs', '6');
    expect(result).toMatchObject({ runs: 6, stuck: 0, offMesh: 0, level: { notes: [] } });
    // How often the pack should win is tested over many chases, in sim/controls.
    const escapes = Object.values<number>(result.escapes).reduce((sum, count) => sum + count, 0);
    expect([result.caught > 0, result.caught + escapes]).toEqual([true, 6]);
    expect(trial('--runs=2', '--workers=1', '--scenario=red-herring').escapes).toEqual({ 'masked by decoy': 2 });
    expect(result.level.walkableArea / result.level.polygons).toBeLessThan(4);
    expect(navscent('trial', '--runs=6').stdout).toContain(`Median time to catch: ${result.medianSeconds} s`);
  });

  test('it takes a scenario, a strategy and any parameter', () => {
    const caught = (...args) => trial('--runs', '3', '--workers=1', '--scenario', ...args).caught;
    expect([caught('red-herring'), caught('red-herring', '--masking', 'off')]).toEqual([0, 3]);
    expect([caught('gap'), caught('gap', '--decay-rate', '0.4', '--strategy', 'gradient') < 3]).toEqual([3, true]);
  });

  describe('--settings', () => {
    const file = (content) => {
      writeFileSync(
        join(game, 'settings.json'),
        JSON.stringify({ format: 'navscent-settings', version: 3, ...content }),
      );
      return ['--settings', 'settings.json', '--workers=1'];
    };

    test.each([1, 2, 3])('runs a file of version %d, and flags override it', (version) => {
      const path = resolve(`tests/fixtures/set-ups/version-${version}/settings.json`);
      const { seed, settings } = JSON.parse(readFileSync(path, 'utf8'));
      const result = trial('--settings', path, '--runs=1', '--workers=1', '--sight=3');
      expect(result).toMatchObject({ runs: 1, seed, settings: { ...settings, sight: 3 } });
    });

    test("runs a plan on a user's level, and names what it left out", () => {
      writeFileSync(join(game, 'yard.obj'), objText(yard()));
      const plan = {
        route: [
          [2, 2, 2],
          [99, 2, 2],
          [27, 2, 17],
        ],
        hounds: [{ at: [2, 2, 3] }],
        headStart: 2,
        colour: 'red',
      };
      const { stdout, stderr } = navscent(
        'trial',
        'yard.obj',
        '--json',
        '--runs=3',
        ...file({ scenario: 'plan', plan }),
      );
      const ignored = ['plan has no key called "colour"', 'Point 2 of the route is off the walkable ground'];
      expect(JSON.parse(stdout)).toMatchObject({ scenario: 'plan', runs: 3, caught: 3, ignored });
      expect(stderr).toBe(ignored.map((fault) => `navscent: warning: ${fault}.\n`).join(''));
    });

    test.each([
      [{ version: 5 }, [], /Cannot load settings.json: its version, 5, is newer/],
      [{ plan: { route: [[999, 0, 0]] } }, [], /off the walkable ground. The plan has no route on Countryside/],
      [{ plan: { route: [[0, 0, 20]] } }, ['--hounds=2'], /--hounds has no say in a plan/],
    ])('refuses %j %j', (content, flags, cause) => {
      expect(navscent('trial', ...file(content), ...flags)).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(cause),
      });
    });
  });

  describe('--sweep', () => {
    const level = () => (
      writeFileSync(join(game, 'yard.obj'), objText(yard())),
      ['yard.obj', '--runs=3', '--seed=5', '--bystanders=0']
    );
    const sweep = (...args) => trial(...level(), '--sweep', 'hound-speed=0.5,6', ...args);

    test('gives the plain trial of each value, on any number of workers', () => {
      const result = sweep('--workers=3');
      const points = [0.5, 6].map((value) => {
        const { runs, caught, escapes, medianSeconds } = trial(...level(), '--workers=1', `--hound-speed=${value}`);
        return { value, runs, caught, escapes, medianSeconds };
      });
      expect(result).toMatchObject({ runs: 6, caught: points[0].caught + points[1].caught });
      expect(result.sweep).toEqual({ key: 'houndSpeed', points });
      expect(points[0].medianSeconds).not.toBe(points[1].medianSeconds);
      expect(sweep('--workers=1')).toEqual(result);
    });

    test('takes spaces for commas, as PowerShell passes them on', () => {
      const { points } = trial('--runs=1', '--workers=1', '--scenario=gap', '--sweep', 'rain=0 0.5').sweep;
      expect(points.map(({ value }) => value)).toEqual([0, 0.5]);
    });

    test('prints a table, and on a terminal its progress', () => {
      const terminal = ['--import', 'data:text/javascript,process.stderr.isTTY=true'];
      const { stdout, stderr } = node(...terminal, command, 'trial', ...level(), '--sweep=masking=on, off');
      expect(stdout).toMatch(
        /Masking +Caught +95% interval +Median.*\n +true +3 of 3 \(100%\) +44% to 100% .* s\n +false /,
      );
      expect(stderr.match(/\d(?= of 6)/g).join('')).toBe('0123456');
    });
  });

  test("it reports a level file in the level's own frame, after scale and up axis", () => {
    writeFileSync(join(game, 'двор.OBJ'), objText(mapped(yard(), ([x, y, z]) => [x * 100, -z * 100, y * 100])));
    const { level, caught } = trial('двор.OBJ', '--runs', '3', '--scale', '0.01', '--up', 'z');
    expect(level.heightRange).toEqual([expect.closeTo(2, 0.7), expect.closeTo(2, 0.7)]);
    expect(level).toMatchObject({ size: [30, 3, 20], scale: 0.01, up: 'z', baked: false });
    expect(navscent('trial', 'двор.OBJ', '--runs=1').stdout).toContain('30 × 20 m and 3 m high, at scale 0.01');
    expect([level.walkableArea > 450, level.walkableArea < 600, caught]).toEqual([true, true, 3]);
  });

  test("it reads an FBX in the file's own unit and axes, and prints nothing else", () => {
    writeFileSync(join(game, 'yard.fbx'), Fbx.of(zUp(scaled(yard(), 100)), { axes: [1, 3, -2] }).binary().bytes);
    const { stdout, stderr } = navscent('trial', 'yard.fbx', '--runs=1', '--json');
    expect([JSON.parse(stdout).level, stderr]).toMatchObject([{ size: [30, 3, 20], scale: 0.01, up: 'z' }, '']);
  });

  test('a flag may be in camel case, have an equals sign, or be turned off', () => {
    const { settings } = trial('--runs=1', '--decayRate', '0.1', '--prey-speed=2', '--masking=off');
    expect(settings).toEqual({ decayRate: 0.1, preySpeed: 2, masking: false });
    expect(navscent('trial', '--runs', '1', '--json=false').stdout).toContain('Caught: ');
  });

  test.each([['--version'], ['--help'], ['trial --runs 1 --json']])('%s fails if it cannot write', async (args) => {
    const child = spawn(process.execPath, [command, ...args.split(' ')]);
    child.stdout.destroy();
    const [message, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
    expect([status, message]).toEqual([1, expect.stringMatching(/^navscent: Cannot write the output/)]);
  });

  test.each([
    [['--colour'], /Unknown flag --colour/],
    [['hunt'], /Unknown command "hunt"/],
    [['--port', 'http'], /--port must be a whole number.*http/],
    [['trial', '--runs'], /--runs needs a value/],
    [['trial', '--runs', '--json'], /--runs needs a value/],
    [['trial', '--seed', '-3'], /--seed must be.*not -3/],
    [['trial', '--runs', '0'], /--runs must be.*not 0/],
    [['trial', '--hounds', '101'], /hounds must be a whole number from 0 to 100, not 101/],
    [['trial', '--scenario', 'moon'], /no scenario "moon".*anywhere/],
    // The level is missing, so these are refused before it is looked for.
    [['trial', 'missing.glb', '--sweep', 'colour=1,2'], /no setting called "colour"/],
    [['trial', 'missing.glb', '--sweep', 'decay-rate=0.1,9'], /decayRate must be a number from 0 to 0.4, not 9/],
    [['trial', 'missing.glb', '--sweep', 'rain=0,1', '--runs', '50001'], /at most 100000 hunts/],
    [['trial', '--sweep', 'rain=0,,1'], /rain must be.*not ""/],
    [['trial', '--sweep', 'rain'], /--sweep takes a setting and its values/],
    [['trial', '--sweep', 'rain=0,1', '--rain', '1'], /--rain cannot be both/],
    [['trial', '--sweep', 'rain=0,1', '--sweep=sight=2,3'], /one --sweep/],
    [['trial', '--workers', '0'], /--workers must be.*not 0/],
    [['trial', '--scale', '3'], /--scale is for a level file/],
    [['trial', 'missing.glb'], /missing.glb: there is no such file/, 1],
    [['trial', 'page.glb', '--json'], /page.glb: .*web page/, 1],
    [['trial', 'page.glb', '--agent-radius', 'true'], /agentRadius.*true/],
    [['trial', 'missing.glb', '--agent-radius', '-1'], /agentRadius.*-1/],
    [['trial', 'missing.glb', '--scale', '0'], /scale must be/],
    [['trial', 'missing.glb', '--area', '0'], /--area must be/],
  ])('%j is refused in one line', (args, cause, code = 2) => {
    writeFileSync(join(game, 'page.glb'), '<!doctype html><html></html>');
    const { status, stdout, stderr } = navscent(...args);
    expect([status, stdout, stderr.trim().split('\n')]).toEqual([code, '', [expect.stringMatching(cause)]]);
  });
});

test("the README's line installs it from a git URL", () => {
  const [repository, other] = [join(folder, 'package'), mkdtempSync(join(folder, 'other-'))];
  const git = 'git -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false';
  execSync(`${git} init -q && ${git} add . && ${git} commit -qm package`, { cwd: repository });
  writeFileSync(join(other, 'package.json'), '{}');
  const [line] = /^npm install .*URL/m.exec(readFileSync('README.md', 'utf8'));
  // As npm 12 has it by default.
  const env = { ...process.env, npm_config_allow_git: 'none' };
  execSync(line.replace('URL', `git+${pathToFileURL(repository)}`), { cwd: other, env, stdio: 'pipe' });
  expect(existsSync(join(other, 'node_modules/navscent/dist/lib/navscent.js'))).toBe(true);
});

/** A game with the package, and a stand-in for one of its peers. */
function installBeside(peer, source = '') {
  const [, name, version] = peer.match(/(.+)@(.+)/);
  const other = mkdtempSync(join(folder, 'other-'));
  mkdirSync(join(other, 'peer'));
  writeFileSync(join(other, 'peer/package.json'), JSON.stringify({ name, version, type: 'module', main: 'index.js' }));
  writeFileSync(join(other, 'peer/index.js'), source);
  writeFileSync(join(other, 'package.json'), JSON.stringify({ dependencies: { [name]: 'file:peer' } }));
  execSync(`npm install --offline ../navscent-${manifest.version}.tgz`, { cwd: other, stdio: 'pipe' });
  return other;
}

test.each(['recast-navigation@0.43.0', '@babylonjs/core@8.0.0', 'three@0.170.0'])(
  'it installs in a game that has %s',
  (peer) => expect(existsSync(join(installBeside(peer), 'node_modules/navscent'))).toBe(true),
);

test('it states the versions of Babylon that it bundles with', () => {
  const installed = JSON.parse(readFileSync('node_modules/@babylonjs/core/package.json', 'utf8')).version;
  const fits = (version) => satisfies(version, manifest.peerDependencies['@babylonjs/core']);
  expect(['6.49.0', '8.0.0', installed].map(fits)).toEqual([false, true, true]);
});

test('the overlay names a three.js that is too old', () => {
  const three = pathToFileURL(resolve('node_modules/three/build/three.module.js'));
  const cwd = installBeside('three@0.176.0', `export * from '${three}'; export const REVISION = '176';`);
  const program = "import('navscent/three').then(({ ScentOverlay }) => new ScentOverlay())";
  const { stderr } = spawnSync(process.execPath, ['-e', program], { cwd, encoding: 'utf8' });
  expect(stderr).toContain('needs three.js r177 or later, and this is r176');
});

describe('with its optional peers, and what the recipes use', () => {
  beforeAll(() => {
    for (const peer of ['recast-navigation', '@babylonjs', '@types', 'three', 'three-pathfinding', 'navcat']) {
      const link = join(game, 'node_modules', peer);
      if (!existsSync(link)) symlinkSync(resolve('node_modules', peer), link, 'junction');
    }
  });

  let compiled;
  beforeAll(() => {
    for (const { file, code } of examples) writeFileSync(join(game, file), code);
    const flags = '--strict --noUncheckedIndexedAccess --skipLibCheck --module preserve --target es2022'.split(' ');
    compiled = node(resolve('node_modules/typescript/bin/tsc'), ...flags, ...examples.map(({ file }) => file));
  });

  test("the docs' examples compile under the strictest checks", () => {
    expect(compiled).toMatchObject({ stdout: '', status: 0 });
  });

  test.each(examples.filter(({ prints }) => prints.length > 0))(
    '$file runs and prints what it says',
    ({ file, prints }) => {
      const { stdout, stderr } = node(file.replace('.ts', '.js'));
      const lines = stdout.split('\n').filter((line) => line && !line.includes('Babylon.js v'));
      expect([stderr, lines]).toEqual(['', prints]);
    },
  );

  test.each(['node20', 'nodenext'])('CommonJS can require it, with types, under module %s', (module) => {
    const program = `import { graphFromPolygons, ScentField } from 'navscent';
      // @ts-expect-error
      const wrong: string = new ScentField(graphFromPolygons([], []));
      console.log(typeof wrong, typeof require);`;
    writeFileSync(join(game, 'required.cts'), program);
    const flags = ['--strict', '--skipLibCheck', '--types', 'node', '--module', module, 'required.cts'];
    expect(node(resolve('node_modules/typescript/bin/tsc'), ...flags)).toMatchObject({ stdout: '', status: 0 });
    expect(node('required.cjs').stdout).toBe('object function\n');
  });

  test('its types check a program, and catch a mistake', () => {
    const program = `import { graphFromPolygons, ScentField, Tracker, type Decision } from 'navscent';
      import type { ScentOverlay } from 'navscent/babylon';
      import type { ScentTrail } from 'navscent/recast';
      const field = new ScentField(graphFromPolygons([], []));
      export const parts: [Decision, ScentOverlay?, ScentTrail?] = [new Tracker(field, 'fox').next(0)];
      field.configure({ repeat: 'stack' });
      field.store;
      const ref = field.graph.locate({ x: 0, y: 0, z: 0 });
      field.deposit(ref, 'fox', field.smell(ref, 'hare'));
      new Tracker(field, 'fox').next(ref);`;
    writeFileSync(join(game, 'typed.ts'), program);
    const { stdout } = node(
      resolve('node_modules/typescript/bin/tsc'),
      ...'--noEmit --strict --skipLibCheck --module nodenext typed.ts'.split(' '),
    );
    expect(stdout.match(/^\S+\(\d+/gm)).toEqual(['typed.ts(6', 'typed.ts(7']);
  });
});
