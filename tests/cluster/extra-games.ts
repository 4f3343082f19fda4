import { symlinkSync } from 'node:fs';
import { join } from 'node:path';

import { programPath, type Cluster } from '../harness/index.ts';

/** From now on the cluster's nodes also have the games of tests/faulty/CMakeLists.txt. */
export function useExtraGames(cluster: Cluster): Cluster {
  symlinkSync(programPath('parlor-node-faulty'), join(cluster.folder, 'parlor-node'));
  for (const name of ['parlor-gateway', 'parlorctl']) {
    symlinkSync(programPath(name), join(cluster.folder, name));
  }
  cluster.bin = cluster.folder;
  return cluster;
}
