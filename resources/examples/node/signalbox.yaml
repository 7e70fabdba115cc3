events:
  order.placed:
    schema:
      type: object
      required: [order, total]
      properties: {order: {type: string}, total: {type: number}}
    about: {order: order}
  order.confirmed:
    schema:
      type: object
      required: [order, warehouse]
      properties: {order: {type: string}, warehouse: {type: string}}
    about: {order: order}

channels:
  stock: {kind: webhook, url: "${env:SHOP_URL}/hooks/stock", secret: "${env:SHOP_SECRET}", idempotent: true}
  receipts: {kind: webhook, url: "${env:SHOP_URL}/hooks/receipts", secret: "${env:SHOP_SECRET}", idempotent: true}

workflows:
  confirm:
    event: order.placed
    steps:
      - {id: reserve, call: stock}
      - id: tell
        emit: order.confirmed
        payload: {order: "{{event.payload.order}}", warehouse: "{{steps.reserve.reply.warehouse}}"}

routes:
  send-receipts: {event: order.confirmed, to: [receipts]}
