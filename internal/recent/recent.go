// Package recent keeps the values that were used lately, so that a long-lived service stays small.
package recent

import "sync"

// Cache keeps at least the last Size values that were put or got, and at most
// twice as many. It is safe for concurrent use.
type Cache[K comparable, V any] struct {
	Size int

	mu         sync.Mutex
	young, old map[K]V
}

// Get returns a key's value, if it is still kept.
func (c *Cache[K, V]) Get(key K) (V, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	value, ok := c.young[key]
	if !ok {
		if value, ok = c.old[key]; ok {
			c.put(key, value)
		}
	}
	return value, ok
}

// Put keeps a value.
func (c *Cache[K, V]) Put(key K, value V) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.put(key, value)
}

func (c *Cache[K, V]) put(key K, value V) {
	if c.young == nil || len(c.young) >= c.Size {
		c.young, c.old = map[K]V{}, c.young
	}
	c.young[key] = value
}
