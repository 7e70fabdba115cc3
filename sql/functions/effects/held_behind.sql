-- How many effects wait for their turn under the key of this one, counted up to 100,000.
create or replace function signalbox.held_behind(p_channel_id integer, p_order_key text) returns bigint
language sql stable strict as $$
    select count(*) from (select from signalbox.effect_ledger
                          where channel_id = p_channel_id and order_key = p_order_key and due_at = 'infinity'
                            and status in ('pending', 'ambiguous', 'failed') limit 100000) held
$$;
