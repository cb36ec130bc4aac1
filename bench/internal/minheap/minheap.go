// Package minheap is the binary heap of the hand-written searches: flat, and with no interfaces.
package minheap

// A Heap gives out the item with the least key first.
type Heap []Item

// An Item is an index into the caller's arrays, with its key.
type Item struct {
	Key int64
	At  int32
}

// Push adds an item.
func (h *Heap) Push(key int64, at int32) {
	items := append(*h, Item{})
	i := len(items) - 1
	for ; i > 0 && items[(i-1)/2].Key > key; i = (i - 1) / 2 {
		items[i] = items[(i-1)/2]
	}
	items[i], *h = Item{key, at}, items
}

// Pop removes the least item.
func (h *Heap) Pop() Item {
	items := *h
	top, last := items[0], items[len(items)-1]
	items = items[:len(items)-1]
	i := 0
	for child := 1; child < len(items); child = 2*i + 1 {
		if child+1 < len(items) && items[child+1].Key < items[child].Key {
			child++
		}
		if items[child].Key >= last.Key {
			break
		}
		items[i], i = items[child], child
	}
	if len(items) > 0 {
		items[i] = last
	}
	*h = items
	return top
}
