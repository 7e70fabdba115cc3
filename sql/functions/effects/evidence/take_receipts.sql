-- Keeps those of these events that are receipts for effects which are not settled, and settles what can be.
create or replace function signalbox.take_receipts(p_event_ids uuid[]) returns void
language plpgsql volatile as $$
begin
    insert into signalbox.early_receipts
    select effect_id, event_id from signalbox.receipted_effects(p_event_ids) r
    where (select true from signalbox.open_effects where effect_id = r.effect_id)
      -- Not only the conflict clause, which would wait for whoever is deleting the row.
      and (select true from signalbox.early_receipts where effect_id = r.effect_id) is null
    on conflict do nothing;
    perform signalbox.settle_by_receipts() where found;
end
$$;
