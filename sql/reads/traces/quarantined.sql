-- The headers of a delivery in quarantine, and the first :bytes of its body.
select headers::text, translate(encode(substring(body for :bytes::integer), 'base64'), E'\n', '') as encoded_body
from signalbox.quarantined_deliveries where id = :id::bigint
