-- Keeps each state of a channel's settings, so that an attempt can be shown as it was made.
create or replace function signalbox.keep_channel_version() returns trigger
language plpgsql volatile as $$
begin
    if tg_op = 'INSERT' or (old.kind, old.settings) <> (new.kind, new.settings) then
        insert into signalbox.channel_versions (kind, settings) values (new.kind, new.settings) returning id into new.version_id;
    end if;
    return new;
end
$$;

create or replace trigger keep_version before insert or update of kind, settings on signalbox.channels
for each row execute function signalbox.keep_channel_version();
