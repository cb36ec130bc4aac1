// The worker of rulec.html. Its first message holds the engine, and the others are taken in order.

/** @type {Promise<Engine>} */
let started;
/** @type {Map<number, Work>} */
const underWay = new Map();

onmessage = async ({ data: { module, put, get, data, route, body, id, stop } }) => {
  if (module) started = startEngine(module, () => postMessage({ ended: true }));
  const engine = await started;
  if (put !== undefined) engine.put(put, data);
  if (get !== undefined) postMessage({ id, data: engine.get(get) });
  if (stop) underWay.get(stop)?.stop?.();
  if (!route) return;
  const work = engine.ask(route, body, (status, kind, bytes) => {
    underWay.delete(id);
    postMessage({ id, status, kind, data: bytes }, { transfer: [bytes.buffer] });
  });
  if (work.stop) underWay.set(id, work);
};
