// The browser's end of courier.py: carries the grid's edits to Python, and keeps the work in IndexedDB.

const MOST_KEPT = 30;
const OWN = "dendrolect-work";

function request(made) {
  return new Promise((resolve, reject) => {
    made.onsuccess = made.oncomplete = () => resolve(made.result);
    made.onerror = made.onabort = () => reject(made.error);
  });
}

// Stored format: the stores "works" and "labels" by id. A work holds the two halves of a project file.
async function stores(mode) {
  const opening = indexedDB.open("dendrolect", 1);
  opening.onupgradeneeded = () => ["works", "labels"].forEach((name) => opening.result.createObjectStore(name));
  const database = await request(opening);
  const transaction = database.transaction(["works", "labels"], mode);
  database.close();
  return { transaction, works: transaction.objectStore("works"), labels: transaction.objectStore("labels") };
}

async function newestFirst(labels) {
  return (await request(labels.getAll())).sort((a, b) => b.time - a.time);
}

async function fetchWork(id) {
  return (id && (await request((await stores("readonly")).works.get(id)))) || null;
}

class Courier {
  letters = [];
  count = 0;
  saving = 0;
  cannotKeep = false;

  constructor() {
    // What was sent while the server was away is dropped, and nothing else would send it again.
    setInterval(() => this.letters.length && Date.now() - this.sent > 3000 && this.deliver(), 1000);
    addEventListener("beforeunload", (event) => {
      this.sheet?.finish();
      if (this.letters.length || this.saving) event.preventDefault();
    });
  }

  post(letter) {
    this.letters.push({ ...letter, number: ++this.count, token: this.token });
    this.deliver();
  }

  deliver() {
    if (!this.greeting && !this.news?.answered) return;
    const { token, greeting, letters, cannotKeep } = this;
    this.sent = Date.now();
    this.setStateValue("inbox", { sent: this.sent, token, greeting, letters: [...letters], cannotKeep });
  }

  // A new token means a new visit: the page was loaded, or the server has started again.
  async greet() {
    const greeting = { resumed: Boolean(this.work), own: this.work ?? null, latest: this.work ?? null, earlier: [] };
    try {
      const labels = await newestFirst((await stores("readonly")).labels);
      greeting.earlier = labels.map(({ id, title, size, time }) => ({
        id,
        label: `${title}, ${size}, ${new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" })}`,
      }));
      if (!this.work) {
        greeting.own = await fetchWork(sessionStorage.getItem(OWN));
        const isOwnData = greeting.own && !greeting.own.address.data;
        greeting.latest = isOwnData ? greeting.own : await fetchWork((labels.find((l) => !l.shared) ?? labels[0])?.id);
        this.offered = labels;
      }
    } catch {
      this.cannotKeep = true;
    }
    this.greeting = greeting;
    this.deliver();
  }

  hear(news, setStateValue) {
    this.news = news;
    this.setStateValue = setStateValue;
    if (news.token !== this.token) {
      this.token = news.token;
      this.greeting = null;
      this.greet();
    } else if (news.answered && this.greeting) {
      // Every rerun sends the inbox along, so the work does not stay in it.
      const heavy = (this.greeting.own ?? this.greeting.latest)?.grid.length > 20000;
      this.greeting = null;
      if (heavy) this.deliver();
    }
    if (news.wanted && news.wanted !== this.wanted) {
      fetchWork(news.wanted).catch(() => null).then((work) => this.post({ kind: "open", work }));
    }
    this.wanted = news.wanted;
    this.keep();
  }

  keep() {
    const { news, parcel } = this;
    if (!news?.answered || parcel?.token !== news.token || parcel.edition !== news.edition) return;
    this.letters = this.letters.filter((letter) => letter.number > news.done);
    const before = this.work;
    this.work = { grid: parcel.grid, view: news.view, address: news.address };
    if (!before && !news.changed) {
      // This tab now shows that work, and must find it again whatever other tabs save.
      const shown = this.offered?.find((label) => label.title === news.title);
      if (shown && !sessionStorage.getItem(OWN)) sessionStorage.setItem(OWN, shown.id);
    }
    if (news.changed && (before?.grid !== parcel.grid || before.view !== news.view)) this.save(this.work, news);
  }

  // Each page load and each data set writes to a place of its own, so nothing overwrites other work.
  async save(work, { title, size }) {
    const shared = Boolean(work.address.data);
    if (this.place?.title !== title || (shared && !this.place.shared)) this.place = { id: `${Date.now()}-${Math.random()}`, title };
    const label = Object.assign(this.place, { size, shared, time: Date.now() });
    let failed = false;
    this.saving++;
    try {
      const { transaction, works, labels } = await stores("readwrite");
      works.put(work, label.id);
      labels.put(label, label.id);
      const kept = await newestFirst(labels);
      // Views of examples are counted apart, so that they never push out a visitor's own data.
      for (const old of kept.filter((other) => other.shared === shared).slice(shared ? 5 : MOST_KEPT)) {
        works.delete(old.id);
        labels.delete(old.id);
      }
      await request(transaction);
      sessionStorage.setItem(OWN, label.id);
    } catch {
      failed = true;
    }
    this.saving--;
    if (failed !== this.cannotKeep) {
      this.cannotKeep = failed;
      this.deliver();
    }
  }
}

export default function ({ data, setStateValue }) {
  const courier = (window.dendrolect ??= new Courier());
  if ("grid" in data) {
    courier.parcel = data;
    courier.keep();
  } else {
    courier.hear(data, setStateValue);
  }
}
