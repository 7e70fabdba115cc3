-- For each key and line that is to be checked, gives their turn to the effects that have nothing before them in either.
-- One caller at a time does the work.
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
        returning channel_id, order_key, line
    ), heads as materialized (
        select o.effect_id, o.channel_id, o.order_key, o.line
        from (select distinct channel_id, order_key from checked where order_key is not null) k, signalbox.next_of_key(k.channel_id, k.order_key) o
        where o.line is null or o.effect_id in (select effect_id from signalbox.next_of_line(o.channel_id, o.line))
        union
        select o.effect_id, o.channel_id, o.order_key, o.line
        from (select distinct channel_id, line from checked where line is not null) k, signalbox.next_of_line(k.channel_id, k.line) o
        where o.order_key is null or o.effect_id in (select effect_id from signalbox.next_of_key(o.channel_id, o.order_key))
    ), released as (
        -- One that was between attempts when its channel got the order_by keeps its delay.
        update signalbox.open_effects set waits_for = 'worker', due_at = greatest(v_now, case when attempts > attempt_base then due_at end)
        where effect_id = any (array(select effect_id from signalbox.open_effects
                                     where effect_id = any (array(select effect_id from heads)) and waits_for = 'turn'
                                     for no key update skip locked))
        returning effect_id
    )
    -- Whoever has locked one may yet roll back.
    insert into signalbox.order_checks (channel_id, order_key, line)
    select channel_id, order_key, line from heads where effect_id not in (select effect_id from released);
end
$$;
