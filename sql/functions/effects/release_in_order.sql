-- For each key that is to be checked, makes its first effect due, unless another of the key is on its way, ambiguous or
-- failed: that one has a finite due_at, and so comes first in the index. One caller at a time does the work.
create or replace function signalbox.release_in_order() returns void
language plpgsql volatile as $$
begin
    if (select seq from signalbox.order_checks order by seq limit 1) is null
       or not pg_try_advisory_xact_lock(x'5369676e616c0004'::bigint) then
        return;
    end if;
    with checked as (
        delete from signalbox.order_checks where seq = any (array(select seq from signalbox.order_checks order by seq limit 2000))
        returning channel_id, order_key
    ), heads as materialized (
        select head.id, k.* from (select distinct * from checked) k
        cross join lateral (select id, due_at from signalbox.effect_ledger
                            where channel_id = k.channel_id and order_key = k.order_key and status in ('pending', 'ambiguous', 'failed')
                            order by due_at, id limit 1) head
        where head.due_at = 'infinity'
    ), released as (
        update signalbox.effect_ledger set due_at = (select signalbox.now())
        where id = any (array(select id from signalbox.effect_ledger where id = any (array(select id from heads))
                              and not isfinite(due_at) for no key update skip locked))
        returning id
    )
    -- Whoever has locked one may yet roll back.
    insert into signalbox.order_checks (channel_id, order_key)
    select channel_id, order_key from heads where id not in (select id from released);
end
$$;
