-- Makes delivered the effects that have a receipt and are neither being sent nor locked. What a person has settled, or
-- has told to be sent again, stays so. Returns how many it settled.
create or replace function signalbox.settle_by_receipts() returns integer
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_receipt record;
    v_settled integer := 0;
begin
    for v_receipt in
        with free as materialized (
            select r.*, f.effect_key, f.is_open
            from (select * from signalbox.early_receipts order by effect_id limit 2000 for update skip locked) r
            left join lateral (
                select (select effect_key from signalbox.effect_ledger where id = effect_id),
                       status <> 'pending' or not signalbox.is_persons_word(cause) as is_open
                from signalbox.open_effects where effect_id = r.effect_id and owner is null for no key update skip locked) f on true
            where f.effect_key is not null or (select true from signalbox.open_effects where effect_id = r.effect_id) is null
        ), used as (
            delete from signalbox.early_receipts where effect_id = any (array(select effect_id from free))
        )
        select f.event_id, array_agg(effect_key) as keys, jsonb_object_agg(effect_key, (
                   select left(name || ' ' || signalbox.excerpt(payload, false), 400) from signalbox.event_log where id = f.event_id)) as details
        from free f where is_open group by f.event_id
    loop
        perform signalbox.decide('receipt', 'receipt', 'delivered', 'receipt', v_receipt.keys, 'the receiver sent a receipt',
                                 v_receipt.event_id::text, v_receipt.details);
        v_settled := v_settled + cardinality(v_receipt.keys);
    end loop;
    return v_settled;
end
$$;
