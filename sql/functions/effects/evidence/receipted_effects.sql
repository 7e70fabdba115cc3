-- The effects that these events are receipts for. A receipt names one by its delivery id, also inside a Message-ID, or by
-- its key, and may list several.
create or replace function signalbox.receipted_effects(p_event_ids uuid[]) returns table (event_id uuid, effect_id bigint)
language sql stable as $$
    select e.id, f.id
    from (select id, name, payload from signalbox.event_log where id = any (p_event_ids) offset 0) e
    join signalbox.channels c on c.settings #>> '{receipt,event}' = e.name and c.settings ? 'receipt' and not c.removed
    cross join jsonb_array_elements_text('[]'::jsonb || (e.payload #> signalbox.path_keys(c.settings #>> '{receipt,id}'))) named
    cross join regexp_match(lower(left(named, 200)), '(?:^|msg_)([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})') origin
    cross join lateral (
        select id
        from (select * from signalbox.effect_ledger where event_id = origin[1]::uuid
              union all
              select * from signalbox.effect_ledger where execution_id = origin[1]::uuid) caused
        where channel_id = c.id and (select true from signalbox.digest_members where effect_id = caused.id) is null
          and (effect_key = named or strpos(lower(named), signalbox.delivery_id(effect_key)) > 0) offset 0) f
$$;
