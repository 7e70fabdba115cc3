-- The id under which a receiver knows an effect: a webhook's webhook-id, and the local part of a mail's Message-ID.
create or replace function signalbox.delivery_id(p_effect_key text) returns text
language sql stable as $$
    select 'msg_' || split_part(p_effect_key, ':', 1) || '_' || left(encode(sha256(convert_to(p_effect_key, 'UTF8')), 'hex'), 16)
$$;
