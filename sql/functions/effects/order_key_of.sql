-- An effect's key under its channel's present order_by. A digest mixes keys, and has none.
create or replace function signalbox.order_key_of(p_effect_id bigint) returns text
language sql stable as $$
    select signalbox.filled_key(p.order_by, signalbox.effect_scope(f.event_id, f.execution_id, f.data))
    from signalbox.effect_ledger f join signalbox.channel_policies p on p.id = f.channel_id
    where f.id = p_effect_id and p.order_by is not null
      and not exists (select from signalbox.digests where effect_id = f.id)
      and not exists (select from signalbox.digest_members where effect_id = f.id)
$$;
