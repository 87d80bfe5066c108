-- Run for each order on the page.

SELECT item.name, item.price, line.quantity
FROM order_line AS line
JOIN item ON item.id = line.item_id
WHERE line.order_id = $1
  AND line.cancelled_at IS NULL
ORDER BY line.position
LIMIT 200;
