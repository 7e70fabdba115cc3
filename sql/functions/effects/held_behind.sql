-- How many effects wait for their turn under the key of this one, counted up to 100,000.
create or replace function signalbox.held_behind(p_channel_id integer, p_order_key text) returns bigint
language sql stable strict as $$
    select count(*) from (select from signalbox.open_effects
                          where channel_id = p_channel_id and order_key = p_order_key and waits_for = 'turn' limit 100000) held
$$;
