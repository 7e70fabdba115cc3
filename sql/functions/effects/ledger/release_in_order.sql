-- For each key that is to be checked, gives its first effect its turn, unless another of the key is on its way, ambiguous
-- or failed: that one does not wait for its turn, and so comes first in the index. One caller at a time does the work.
create or replace function signalbox.release_in_order() returns void
language plpgsql volatile as $$
declare
    v_now timestamptz := signalbox.now();
begin
    if (select seq from signalbox.order_checks order by seq limit 1) is null
       or not pg_try_advisory_xact_lock(x'5369676e616c0004'::bigint) then
        return;
    end if;
    with checked as (
        delete from signalbox.order_checks where seq = any (array(select seq from signalbox.order_checks order by seq limit 2000))
        returning channel_id, order_key
    ), heads as materialized (
        select head.effect_id, k.* from (select distinct * from checked) k
        cross join lateral (select effect_id, waits_for from signalbox.open_effects
                            where channel_id = k.channel_id and order_key = k.order_key
                            order by waits_for = 'turn', effect_id limit 1) head
        where head.waits_for = 'turn'
    ), released as (
        -- One that was between attempts when its channel got the order_by keeps its delay.
        update signalbox.open_effects set waits_for = 'worker', due_at = greatest(v_now, case when attempts > attempt_base then due_at end)
        where effect_id = any (array(select effect_id from signalbox.open_effects
                                     where effect_id = any (array(select effect_id from heads)) and waits_for = 'turn'
                                     for no key update skip locked))
        returning effect_id
    )
    -- Whoever has locked one may yet roll back.
    insert into signalbox.order_checks (channel_id, order_key)
    select channel_id, order_key from heads where effect_id not in (select effect_id from released);
end
$$;
