// <real-hand src> compares a second try with the real hand, of which the table's own panels know nothing.

const RETRY_AFTER = 3000; // ms before it asks again

customElements.define(
  "real-hand",
  class extends HTMLElement {
    async connectedCallback() {
      try {
        const response = await fetch(this.getAttribute("src"));
        if (response.ok) this.innerHTML = await response.text();
      } catch {
        setTimeout(() => this.isConnected && this.connectedCallback(), RETRY_AFTER);
      }
    }
  },
);
