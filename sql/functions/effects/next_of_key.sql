-- The first effect of an order_key, if it waits for its turn. One that is on its way, ambiguous or failed does not, and so comes
-- first in the index.
create or replace function signalbox.next_of_key(p_channel_id integer, p_order_key text) returns setof signalbox.open_effects
language sql stable as $$
    select * from (select * from signalbox.open_effects where channel_id = p_channel_id and order_key = p_order_key
                   order by waits_for = 'turn', effect_id limit 1) head
    where waits_for = 'turn'
$$;
